// What a caller may do at any question: ask for a repeat, a moment or a person, change their mind, or say nothing.
import { requestIn, wordsOf } from "../language/index.ts";
import type { Request } from "../language/types.ts";
import type { Conversation } from "./conversation.ts";
import { abandonTask, anytimeFlows, finish, isHandingOff, sayGoodbye } from "./flow.ts";
import { unfinishedBusiness } from "./notes.ts";
import { matchFlow } from "./routing.ts";
import type { Reply, Sentence } from "./state.ts";
import { startFlow } from "./unplaced.ts";

/** Handles the turn if it is such a request, and says whether it was. `lastReply` is what it followed. */
export function takeRequest(talk: Conversation, reply: Reply, lastReply: readonly Sentence[]): boolean {
  if (reply.keyed) return false;
  if (startAnytimeFlow(talk, reply)) return true;
  const request = requestIn(reply.text, talk.state.language);
  if (!request || isForTheStep(talk, request, reply, lastReply)) return false;
  const standing = { heard: reply.answers, patient: true };
  switch (request) {
    case "repeat":
      repeat(talk, lastReply);
      break;
    case "check-in":
      if (talk.step && "chat" in talk.step) repeat(talk, lastReply);
      break;
    case "stop":
      talk.note({ standing: { ...standing, patient: false } });
      break;
    case "hold":
      talk.note({ standing });
      talk.pushFlow("aside", "hold-on");
      break;
    case "cancel": {
      const isTooLate =
        talk.state.writes.at(-1)?.result?.status === "done" && lastReply.some(({ kind }) => kind === "outcome");
      if (!abandonTask(talk) && talk.step && "route" in talk.step) talk.reset({ served: true });
      talk.pushFlow("aside", isTooLate ? "too-late" : "never-mind");
      break;
    }
    case "person":
      if (!isHandingOff(talk)) talk.pushFlow("aside", "person");
      break;
    case "goodbye":
      leave(talk);
  }
  return true;
}

/** Some of these words mean more to the step in hand than to the engine. */
function isForTheStep(talk: Conversation, request: Request, reply: Reply, lastReply: readonly Sentence[]): boolean {
  const { step, state } = talk;
  if (step && "chat" in step) {
    // A model sees where it was cut off, so it is the better judge of a whole sentence said over it.
    const wasCut = state.history.some(
      (entry) => entry.role === "agent" && entry.cut && lastReply.some(({ id }) => id === entry.id),
    );
    return (
      request === "cancel" ||
      (wasCut && wordsOf(reply.text).length > 2) ||
      (request === "check-in" && talk.state.history.filter(({ role }) => role === "caller").length === 1)
    );
  }
  // "No, that's all" answers a yes-or-no question, "una persona" a count, and "I need to talk to someone" can be a message.
  const expect = state.move.type === "listen" ? state.move.expectation.expect : undefined;
  if (request === "goodbye") return expect === "yes_no" && step !== undefined && "into" in step && !talk.progress.offer;
  if (request === "person" && expect === "number") return wordsOf(reply.text).length <= 2;
  return request === "person" && talk.isWithin(({ flow }) => flow === "take-message") && expect === "open_ended";
}

function startAnytimeFlow(talk: Conversation, reply: Reply): boolean {
  const names = anytimeFlows(talk);
  const name = names.length ? matchFlow(talk, reply, names, true) : null;
  if (name) startFlow(talk, name, reply);
  return name !== null;
}

/** Says the last reply again. Its question is left to the step, which asks it afresh. */
export function repeat(talk: Conversation, lastReply: readonly Sentence[]): void {
  for (const sentence of lastReply) {
    const isSaid = talk.said.some(({ text }) => text === sentence.text);
    if (sentence.kind !== "question" && !isSaid) talk.utter(sentence, sentence.kind);
  }
}

function leave(talk: Conversation): void {
  const { step, frame } = talk;
  const isLast = frame.index === frame.steps.length - 1;
  if (isHandingOff(talk)) finish(talk, ({ kind }) => kind === "handoff");
  else if (step && ("route" in step || ("chat" in step && !isLast))) talk.next();
  else if (step && "chat" in step) sayGoodbye(talk);
  else talk.pushFlow("farewell", "goodbye", { locals: { early: true } });
}

export function takeSilence(talk: Conversation): void {
  const attempt = talk.progress.silences + 1;
  talk.note({ silences: attempt });
  const hasSpoken = talk.state.history.some(({ role }) => role === "caller");
  if (isHandingOff(talk) && attempt > 1) talk.next();
  else if (hasSpoken && attempt > 2 && !unfinishedBusiness(talk.state)) sayGoodbye(talk);
  else talk.pushFlow("aside", "silence", { locals: { attempt } });
}
