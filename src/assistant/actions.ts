// Everything that machines/assistant.yaml does. An action returns the next context, and may emit commands.
import type { JsonObject } from "../dialog/script.ts";
import { guessLanguage, wordsOf } from "../language/index.ts";
import { splitCode } from "./code-blocks.ts";
import { type Assistant, NEW_REPLY, NO_COUNTS } from "./context.ts";
import type { Emit, EventOf } from "./events.ts";
import { questionIn } from "./follow-up.ts";
import { phrase, spelledOut } from "./phrases.ts";
import { requestOf } from "./words.ts";

const languageOf = ({ manner, language }: Assistant, text: string) =>
  guessLanguage(text, manner.script.languages) ?? language;

/** What waits for permission stays in view until it has been answered. */
function show(assistant: Assistant, emit: Emit, title: string, body = ""): Assistant {
  const { due, deed } = assistant;
  const shown = due === "permission" ? { title: "permission", body: deed } : { title, body };
  emit({ type: "screen.show", title: phrase(assistant, shown.title), body: shown.body });
  return assistant;
}

function keep(assistant: Assistant, emit: Emit, title: string, body: string): Assistant {
  emit({ type: "screen.keep", title: phrase(assistant, title), body });
  return assistant;
}

/** On a line of its own, so that it is joined to no sentence of the brain's. */
function say(
  assistant: Assistant,
  emit: Emit,
  name: string,
  due: Assistant["due"] = null,
  names?: JsonObject,
): Assistant {
  emit({ type: "call.say", text: `\n${phrase(assistant, name, names)}\n` });
  return { ...assistant, due };
}

/** Speaks the prose, and shows the code. */
function takeText(assistant: Assistant, emit: Emit, text: string, isLast = false): Assistant {
  if (!assistant.reply) return assistant;
  let { prose, hasCode } = assistant.reply;
  const { split, parts } = splitCode(assistant.reply.split, text, isLast);
  for (const part of parts) {
    const spoken = "prose" in part ? part.prose : "\n";
    prose += spoken;
    emit({ type: "call.say", text: spoken });
    if ("prose" in part || !part.code) continue;
    keep(assistant, emit, "code", part.code);
    if (!hasCode) say(assistant, emit, "codeShown");
    hasCode = true;
  }
  return { ...assistant, reply: { split, prose, hasCode, whole: assistant.reply.whole + text } };
}

function finishReply(unfinished: Assistant, emit: Emit): Assistant {
  const assistant = takeText(unfinished, emit, "", true);
  const { prose, hasCode } = assistant.reply ?? NEW_REPLY;
  if (!wordsOf(prose).length && !hasCode) return say(assistant, emit, "noAnswer");
  const language = languageOf(assistant, prose);
  return { ...assistant, language, due: questionIn(prose, language, assistant.manner.words) };
}

function setMicrophone(assistant: Assistant, emit: Emit, isOpen: boolean): Assistant {
  emit({ type: "microphone", isOpen });
  return assistant;
}

export const actions = {
  // The talk.
  startCall: (assistant, emit) => {
    emit({ type: "call.start", language: assistant.language });
    return { ...assistant, due: "request" };
  },
  endCall: (assistant, emit) => {
    emit({ type: "call.end" });
    emit({ type: "screen.clear" });
    return { ...assistant, due: null, request: null, counts: NO_COUNTS };
  },
  openMicrophone: (assistant, emit) => show(setMicrophone(assistant, emit, true), emit, "listening"),
  closeMicrophone: (assistant, emit) => setMicrophone(assistant, emit, false),
  yieldFloor: (assistant, emit) => {
    emit({ type: "call.yield", wantsYesOrNo: assistant.due === "confirmation" || assistant.due === "permission" });
    return assistant;
  },
  countNoise: (assistant) => ({ ...assistant, counts: { ...assistant.counts, noises: assistant.counts.noises + 1 } }),
  inviteRequest: (assistant, emit) => ({
    ...say(assistant, emit, "goAhead", "anythingElse"),
    counts: { ...assistant.counts, bareYeses: assistant.counts.bareYeses + 1 },
  }),

  // Requests.
  takeRequest: (assistant, _, { words }: EventOf<"user.said">) => ({
    ...assistant,
    language: languageOf(assistant, words),
    request: requestOf(assistant, words),
    counts: NO_COUNTS,
  }),
  askConfirmation: (assistant, emit) =>
    say(assistant, emit, "confirmation", "confirmation", { request: assistant.request?.text ?? "" }),
  askBrain: (assistant, emit) => {
    const { request } = assistant;
    if (request) emit({ type: "brain.ask", request });
    return show({ ...assistant, due: null, reply: NEW_REPLY }, emit, "thinking", request?.text);
  },
  /** However a request ends, its work stops, and what was answered is remembered. */
  dropRequest: (assistant, emit) => {
    const { request, reply } = assistant;
    if (!request || !reply) return assistant;
    emit({ type: "brain.abort" });
    const answered = reply.whole.trim();
    if (answered) emit({ type: "memory.store", asked: request.text, answered });
    return { ...assistant, reply: null };
  },
  sayDeclined: (assistant, emit) => say(assistant, emit, "declined"),
  sayNoBrain: (assistant, emit) => say(assistant, emit, "noBrain"),

  // The brain.
  takeText: (assistant, emit, { text }: EventOf<"brain.text">) => takeText(assistant, emit, text),
  finishReply,
  /** The sentence before a tool has ended, though no next word shows it. */
  noteWork: (assistant, emit, { tool }: EventOf<"brain.working">) =>
    tool ? show(takeText(assistant, emit, "\n"), emit, "working", tool) : assistant,
  readBack: (assistant, emit, { action, detail }: EventOf<"brain.permission">) => {
    const name = action === "bash" ? "commandPermission" : "otherPermission";
    const asking = say(assistant, emit, name, "permission", { action, detail: spelledOut(assistant, detail) });
    return show({ ...asking, deed: detail }, emit, "permission");
  },
  allow: (assistant, emit) => {
    emit({ type: "brain.allow" });
    return show({ ...assistant, due: null }, emit, "working");
  },
  sayFailure: (assistant, emit, { kind, cause }: EventOf<"brain.failed">) =>
    say(keep(assistant, emit, "fault", cause), emit, kind),
  sayTimedOut: (assistant, emit) => say(assistant, emit, "timedOut"),

  // The screen.
  showSpeaking: (assistant, emit) => show(assistant, emit, "speaking"),
  showTrouble: (assistant, emit, { cause }: EventOf<"device.trouble">) => show(assistant, emit, "trouble", cause),
  showFault: (assistant, emit, { cause }: EventOf<"call.fault">) => keep(assistant, emit, "fault", cause),
} satisfies Record<string, (assistant: Assistant, emit: Emit, event: never) => Assistant>;
