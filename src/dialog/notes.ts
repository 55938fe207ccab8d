// What the owner is told.
import type { Conversation } from "./conversation.ts";
import type { Json } from "./script.ts";
import { withoutSecrets } from "./secrets.ts";
import type { DialogState } from "./state.ts";
import type { InboxNote } from "./work.ts";

const textOf = (value: Json | undefined) => (typeof value === "string" && value ? value : null);

export function noteOf(talk: Conversation, isMessage: boolean): InboxNote {
  const message = isMessage ? textOf(withoutSecrets(talk.state.task.slots.message ?? null, talk.state.secrets)) : null;
  const note = callbackNote(talk.state, talk.situation.from, "The caller needs a call back.");
  return isMessage ? { ...note, kind: "message", text: message ?? "The caller left no words." } : note;
}

export function callbackNote(state: DialogState, from: string | null, why: string): InboxNote {
  const { slots } = state.task;
  const collected = Object.assign({}, ...state.outcomes.map((outcome) => outcome.slots), slots);
  const asked = (expect: string) => {
    const filling = state.task.trail.findLast(({ step }) => step.kind === "ask" && step.expect === expect);
    return textOf(collected[expect]) ?? textOf(filling && slots[filling.slot]);
  };
  const phone = asked("phone") ?? from;
  return {
    kind: "callback",
    ...withoutSecrets({ name: asked("name"), text: [why, ...doubtsIn(state)].join(" "), slots }, state.secrets),
    phone: state.secrets.some(({ value }) => value === phone) ? from : phone,
  };
}

/** A correction walks the flow again, and must not tell anyone the same thing twice. */
export function addNote(talk: Conversation, note: InboxNote): void {
  const { notes, secrets } = talk.state;
  const text = withoutSecrets(note.text, secrets);
  const isSame = (other: InboxNote) => other.kind === note.kind && other.text === text && other.phone === note.phone;
  if (!notes.some(isSame)) talk.update({ notes: [...notes, { ...note, text }] });
}

function doubtsIn({ writes }: DialogState): string[] {
  return writes
    .filter(({ result }) => result?.status !== "done" && result?.status !== "failed")
    .map(({ call }) => `It is unknown whether ${call.tool} ${JSON.stringify(call.args)} went through.`);
}

/** Why the owner should call back if the call ended now, or null if the caller got what they came for. */
export function unfinishedBusiness(state: DialogState): string | null {
  const { move, history, stack, writes, owed, untold, lastTurn } = state;
  const write = writes.at(-1);
  if (write && (untold || owed.some(({ kind }) => kind === "outcome") || move.type === "write")) {
    const { call, result } = write;
    return `The caller did not hear the outcome of ${call.tool} ${JSON.stringify(call.args)}: ${result?.status ?? "unknown"}.`;
  }
  const isFiled = (doubt: string) =>
    state.notes.some(({ text }) => text.includes(withoutSecrets(doubt, state.secrets)));
  if (!doubtsIn(state).every(isFiled)) return "A change could not be confirmed.";
  const unserved = state.queue.find(({ command }) => command.type === "start")?.command;
  if (unserved) return `The call ended before this was dealt with: ${unserved.words}`;
  if (move.type === "handoff") return null;
  const said = history.findLast((entry) => entry.role === "caller");
  if (!said && move.type === "transfer") return "The caller hung up while being put through.";
  if (!said && state.errand && !state.errand.isMachine && move.type !== "end")
    return `They picked up the "${state.errand.flow}" call, but said nothing.`;
  if (!said) return null;
  const frame = stack.findLast(({ kind }) => kind !== "aside");
  const isStuck = stack.some(({ flow }) => flow === "give-up");
  const step = frame?.steps[frame.index];
  const isAtRest =
    (step?.kind === "route" || step?.kind === "chat") && frame?.progress.served && !frame.progress.proposed;
  const isOver = move.type === "end" && stack.every(({ locals }) => !locals?.early);
  if (isOver || (isAtRest && move.type === "listen" && !isStuck && lastTurn !== "misunderstood")) return null;
  return `The call ended before the caller was done. Their last words: ${said.text}`;
}
