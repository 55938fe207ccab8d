// Values that a caller gives without being asked: ahead of their question, or to correct an earlier answer.
import { hinted, mentioned, understand, withoutPicks } from "../language/index.ts";
import type { Expect } from "../language/types.ts";
import type { Conversation } from "./conversation.ts";
import { expectationOf } from "./expectation.ts";
import { keepHint } from "./hints.ts";
import type { AskStep } from "./script.ts";
import { rewindTo, volunteer } from "./slots.ts";
import type { Filling, Turn } from "./state.ts";
import { happyPath, isAsk } from "./walk.ts";

/**
 * Takes every value that the turn mentions, except of the kind being asked for.
 * If one corrects an earlier answer, goes back to that answer's step and returns true.
 */
export function takeMentions(talk: Conversation, turn: Pick<Turn, "text" | "keyed">, asked?: Expect): boolean {
  if (turn.keyed) return false;
  const { slots, trail } = talk.state.task;
  const steps = candidates(talk);
  const plain = steps.flatMap((step) => {
    const expectation = expectationOf(talk, step);
    if (expectation.expect === asked) return [];
    const value = mentioned(turn.text, expectation, talk.locale);
    if (value === null && hinted(turn.text, expectation, talk.locale)) keepHint(talk, step, turn.text);
    return value === null ? [] : [{ slot: step.into, value }];
  });
  const found = plain.length || !talk.progress.proposed ? plain : bareTimeIn(talk, turn.text, steps);
  const changed = found.filter(({ slot, value }) => slots[slot] !== value);
  const corrected = trail.find((filling) => changed.some(({ slot }) => slot === filling.slot));
  if (corrected) {
    rewindTo(talk, corrected);
    talk.update({ lastTurn: "corrected" });
  }
  // After a rewind this also puts back what was restated, as in "no, Friday, still at ten".
  for (const { slot, value } of found) if (talk.state.task.slots[slot] !== value) volunteer(talk, slot, value);
  return corrected !== undefined;
}

/** At a read-back, the "four" of "no, make it four" is the time, unless the flow has asked for a number too. */
function bareTimeIn(talk: Conversation, text: string, steps: readonly AskStep[]) {
  const step = steps.find(({ expect }) => expect === "time");
  if (!step || steps.some(({ expect }) => expect === "number")) return [];
  // The options settle morning or afternoon, but "the first one" names none of them here.
  const expectation = expectationOf(talk, step);
  const { value } = understand(withoutPicks(text, expectation, talk.locale), expectation, talk.locale);
  const { value: unaided, readings } = understand(text, { expect: "time" }, talk.locale);
  return value !== null && (unaided !== null || readings) ? [{ slot: step.into, value }] : [];
}

/** A name may come with a phone number or an e-mail address, which no such answer holds by chance. */
export function takeContactDetails(talk: Conversation, turn: Pick<Turn, "text" | "keyed">): void {
  for (const step of turn.keyed ? [] : candidates(talk)) {
    if ((step.expect !== "phone" && step.expect !== "email") || step.into in talk.state.task.slots) continue;
    const value = mentioned(turn.text, expectationOf(talk, step), talk.locale);
    if (value !== null) volunteer(talk, step.into, value);
  }
}

/** One `ask` for each kind of value: the last one answered, else the only one of that kind in the task. */
function candidates(talk: Conversation): AskStep[] {
  const { stack, task } = talk.state;
  const root = stack.findLast(({ kind }) => kind === "task" || kind === "handoff");
  const asks = happyPath(root?.steps ?? [], talk.script)
    .filter(isAsk)
    .filter((step) => !step.private);
  const fillingOf = (step: AskStep) => task.trail.find(({ slot }) => slot === step.into);
  const isOpenToChange = (filling: Filling | undefined) => filling !== undefined && !filling.spent;
  const kindOf = (step: AskStep) =>
    (step.options && !step.expect) || step.expect === "choice" ? step.into : step.expect;
  return [...new Set(asks.map(kindOf))].flatMap((kind) => {
    const ofKind = asks.filter((step) => kindOf(step) === kind);
    const answered = ofKind.findLast((step) => isOpenToChange(fillingOf(step)));
    if (answered) return [answered];
    const isOnly = new Set(ofKind.map(({ into }) => into)).size === 1;
    return isOnly ? ofKind.slice(0, 1).filter((step) => !step.always && !fillingOf(step)) : [];
  });
}
