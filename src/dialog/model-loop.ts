// One request to the model at a time, its text checked and spoken sentence by sentence.
import { claimedAction, sentencesOf, shareIn, takeSentences, withoutMarkup, wordsOf } from "../language/index.ts";
import type { Conversation } from "./conversation.ts";
import { type Brief, requestOf } from "./prompt.ts";
import type { DialogState, ModelLoop } from "./state.ts";
import { languageOf } from "./text.ts";
import type { ModelToolCall } from "./work.ts";

/** Requests for one turn. The last is made with no tools, so that it has to be an answer. */
export const MOST_ROUNDS = 5;
const MOST_SENTENCES = { normal: 40, degraded: 2, hopeless: 2 };

const MOST_PLACING_SENTENCES = 3;
const LEAST_SHARED = 0.6;

const NEW_LOOP: ModelLoop = { rounds: 0, buffer: "", sentences: 0, calls: [], wasEmpty: false };

export const loopOf = (talk: Conversation) => talk.progress.model ?? NEW_LOOP;

export function startLoop(talk: Conversation): void {
  talk.note({ model: NEW_LOOP });
}

export function updateLoop(talk: Conversation, changes: Partial<ModelLoop>): void {
  talk.note({ model: { ...loopOf(talk), ...changes } });
}

export function generate(talk: Conversation, brief: Brief): void {
  const rounds = loopOf(talk).rounds + 1;
  updateLoop(talk, { rounds, buffer: "", sentences: 0 });
  const request = requestOf(talk, rounds < MOST_ROUNDS ? brief : { ...brief, tools: [] });
  talk.move = { type: "generate", request, fillers: talk.fillers(undefined, "modelFiller") };
}

export function takeText(talk: Conversation, text: string): void {
  const { sentences, rest } = takeSentences(loopOf(talk).buffer + text, talk.state.language);
  updateLoop(talk, { buffer: rest });
  for (const sentence of sentences) speak(talk, sentence);
}

export function flushText(talk: Conversation): void {
  for (const sentence of sentencesOf(loopOf(talk).buffer, talk.state.language)) speak(talk, sentence);
  updateLoop(talk, { buffer: "" });
}

/** Asked to place some words, it goes on writing. The caller should not wait for the rest. */
export function isRambling(talk: Conversation): boolean {
  const { sources, written = 0 } = loopOf(talk);
  return sources !== undefined && written >= MOST_PLACING_SENTENCES;
}

/** The model has ended a request with nothing to say, and is not to be asked again. */
export function isDeadEnd({ stack, language }: DialogState, calls: readonly ModelToolCall[]): boolean {
  const { rounds, buffer, sentences, wasEmpty } = stack.at(-1)?.progress.model ?? NEW_LOOP;
  if (sentences || sentencesOf(buffer, language).some((text) => wordsOf(withoutMarkup(text)).length)) return false;
  return rounds >= MOST_ROUNDS || (wasEmpty && !calls.length);
}

function speak(talk: Conversation, raw: string): void {
  const text = withoutMarkup(raw);
  const { sentences, written = 0, isMuted, sources } = loopOf(talk);
  updateLoop(talk, { written: written + 1 });
  if (isMuted || !wordsOf(text).length || sentences >= MOST_SENTENCES[talk.situation.line]) return;
  const language = languageOf(text, talk.state.language, talk.script);
  if (sources && !keepsTo(sources, text, language, talk)) {
    updateLoop(talk, { isMuted: true });
  } else if (isBacked(talk, claimedAction(text, language))) {
    talk.utter({ text, language }, "statement");
    updateLoop(talk, { sentences: sentences + 1 });
  } else {
    // What follows a false claim builds on it, so none of that is spoken either.
    talk.say(talk.phrase("nothingChanged"));
    updateLoop(talk, { sentences: MOST_SENTENCES.normal });
  }
}

/** Its figures are the sources' own, and so are most of its words, unless it is a translation. */
function keepsTo(sources: readonly string[], text: string, language: string, { script, state }: Conversation): boolean {
  const source = sources.join("\n");
  const figuresIn = (each: string) => (each.match(/\d+/g) ?? []).map(Number);
  // Six in the evening is written 18:00 as well.
  const known = new Set(
    figuresIn(source).flatMap((figure) => (figure > 12 && figure <= 24 ? [0, figure, figure - 12] : [0, figure])),
  );
  if (!figuresIn(text).every((figure) => known.has(figure))) return false;
  const isTranslation =
    language === state.language &&
    sources.length > 0 &&
    sources.every((each) => languageOf(each, language, script) !== language);
  return isTranslation || shareIn(text, source, language) >= LEAST_SHARED;
}

/** A claim stands if the last write succeeded, or if a tool's result uses the same word ("status": "cancelled"). */
function isBacked({ state }: Conversation, action: string | null): boolean {
  if (action === null || state.writes.at(-1)?.result?.status === "done") return true;
  const [word = action] = wordsOf(action);
  return state.history.some((entry) => entry.role === "tool" && wordsOf(entry.result).includes(word));
}
