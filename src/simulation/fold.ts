// A journal's events, run again through the chart's pure transition: no actor, no ports and no clock.
import { initialTransition, transition } from "xstate";
import type { CallInput } from "../call/context.ts";
import type { CallEvent, Command, TimerEvent } from "../call/events.ts";
import { activeStates, type CallMachine, type CallSnapshot } from "../call/machine.ts";
import type { JournalEntry, JournalLine } from "../runtime/records.ts";

export interface Divergence {
  /** The first journal entry that the fold does not give, or the journal's length if the fold gives more. */
  index: number;
  recorded?: JournalLine;
  folded?: JournalLine;
}

/** The state after one event, and the lines that the runtime would have journalled after it. */
export function step(machine: CallMachine, before: CallSnapshot, event: CallEvent | TimerEvent) {
  const [after, actions] = transition(machine, before, event as CallEvent);
  const active = activeStates(after.value);
  const lines: JournalLine[] = [];
  if (active.join() !== activeStates(before.value).join())
    lines.push({ kind: "state", body: { type: "state", active } });
  for (const { type, params } of actions as { type: string; params: { event: Command } }[]) {
    if (type === "xstate.emit") lines.push({ kind: "command", body: params.event });
  }
  return { after, lines, actions };
}

/** Null if the same events give the same states and commands. */
export function firstDivergence(
  machine: CallMachine,
  input: CallInput,
  journal: readonly JournalEntry[],
): Divergence | null {
  let [snapshot] = initialTransition(machine, input);
  let due: JournalLine[] = [];
  for (const [index, recorded] of journal.entries()) {
    const folded = due.shift();
    if (recorded.kind === "event" && !folded) {
      ({ after: snapshot, lines: due } = step(machine, snapshot, recorded.body));
    } else if (recorded.kind !== folded?.kind || JSON.stringify(recorded.body) !== JSON.stringify(folded.body)) {
      return { index, recorded, folded };
    }
  }
  return due.length ? { index: journal.length, folded: due[0] } : null;
}
