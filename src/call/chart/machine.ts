// The call's machine, and how to read its snapshots.
import type { SnapshotFrom, StateValue } from "xstate";
import { type Call, type CallInput, initialCall } from "../context.ts";
import { type CallEvent, type Command, EVENT_TYPES } from "../events.ts";
import { actions } from "./actions.ts";
import { delays } from "./delays.ts";
import { RAISED_EVENTS, type RaisedEvent, STATE_IDS, type StateId } from "./effects.ts";
import { type Chart, machineOf } from "./format.ts";
import { guards } from "./guards.ts";

export const createCallMachine = (chart: Chart) =>
  machineOf<Call, CallEvent, Command, CallInput, RaisedEvent, StateId>(chart, {
    events: EVENT_TYPES,
    raised: RAISED_EVENTS,
    stateIds: STATE_IDS,
    guards,
    actions,
    delays,
    initial: initialCall,
  });

export type CallMachine = ReturnType<typeof createCallMachine>;

export type CallSnapshot = SnapshotFrom<CallMachine>;

/** The innermost active states, as in `live.turn.speaking.talking`. */
export function activeStates(value: StateValue): string[] {
  const active: string[] = [];
  // Every step of every call asks, so this builds one list and no others.
  function visit(inner: StateValue, path: string): void {
    if (typeof inner === "string") active.push(path + inner);
    else for (const name in inner) visit(inner[name] ?? {}, `${path}${name}.`);
  }
  visit(value, "");
  return active;
}
