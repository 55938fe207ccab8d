// What a caller may ask for at any question: a repeat, a moment, quiet, a person, or the end of the call.
import type { Conversation } from "../conversation.ts";
import { finish, isAtRest, isHandingOff, leaveAsides, sayGoodbye } from "../flow.ts";
import type { PendingTurn, Sentence } from "../state.ts";
import type { DialogCommand } from "./command.ts";

export function repeat(talk: Conversation, _: DialogCommand, turn?: PendingTurn): void {
  talk.update({ readBack: undefined });
  sayAgain(talk, turn?.lastReply ?? []);
}

/** Says a reply again. Its question is left to the step, which asks it afresh. */
export function sayAgain(talk: Conversation, reply: readonly Sentence[]): void {
  for (const sentence of reply) {
    const isSaid = talk.said.some(({ text }) => text === sentence.text);
    if (sentence.kind !== "question" && !isSaid) talk.utter(sentence, sentence.kind);
  }
}

/** A chat has no question of its own to ask again. */
export function checkIn(talk: Conversation, command: DialogCommand, turn?: PendingTurn): void {
  if (talk.step?.kind === "chat") repeat(talk, command, turn);
}

export function stop(talk: Conversation, _: DialogCommand, turn?: PendingTurn): void {
  talk.note({ standing: { heard: turn?.answers ?? false, patient: false } });
}

export function wait(talk: Conversation, _: DialogCommand, turn?: PendingTurn): void {
  talk.note({ standing: { heard: turn?.answers ?? false, patient: true } });
  talk.pushFlow("aside", "hold-on");
}

export function person(talk: Conversation): void {
  if (!isHandingOff(talk)) talk.pushFlow("aside", "person");
}

export function absent(talk: Conversation): void {
  talk.pushFlow("farewell", "wrong-person", { locals: { early: true } });
}

export function goodbye(talk: Conversation): void {
  if (isAtRest(talk)) leaveAsides(talk);
  const { step, frame } = talk;
  const isLast = frame.index === frame.steps.length - 1;
  if (isHandingOff(talk)) finish(talk, ({ kind }) => kind === "handoff");
  else if (step?.kind === "route" || (step?.kind === "chat" && !isLast)) talk.next();
  else if (step?.kind === "chat") sayGoodbye(talk);
  else if (step) talk.pushFlow("farewell", "goodbye", { locals: { early: true } });
}
