// The call's machine, and how to read its snapshots.
import type { AnyTransitionDefinition, SnapshotFrom, StateValue } from "xstate";
import { actions } from "./actions.ts";
import { type Chart, machineOf } from "./chart.ts";
import { type Call, type CallInput, initialCall } from "./context.ts";
import { delays } from "./delays.ts";
import { type CallEvent, type Command, EVENT_TYPES } from "./events.ts";
import { guards } from "./guards.ts";

type Arguments = { context: Call; event: CallEvent };

export const createCallMachine = (chart: Chart) =>
  machineOf<Call, CallEvent, Command, CallInput>(chart, {
    events: EVENT_TYPES,
    guards,
    actions,
    delays,
    initial: initialCall,
  });

export type CallMachine = ReturnType<typeof createCallMachine>;

export type CallSnapshot = SnapshotFrom<CallMachine>;

/** The innermost active states, as in `live.turn.speaking.talking`. */
export function activeStates(value: StateValue, path = ""): string[] {
  if (typeof value === "string") return [path + value];
  return Object.entries(value).flatMap(([name, inner = {}]) => activeStates(inner, `${path}${name}.`));
}

const transitionsByStates = new WeakMap<object, Record<string, readonly AnyTransitionDefinition[]>>();

/** What `snapshot.can` says, without its walk through the chart: the audio clock asks this thirty times a second. */
export function takes(snapshot: CallSnapshot, event: CallEvent): boolean {
  const { _nodes: states, context, machine } = snapshot;
  const known = transitionsByStates.get(states) ?? {};
  if (!known[event.type]) transitionsByStates.set(states, known);
  known[event.type] ??= states.flatMap((state) => state.transitions.get(event.type) ?? []);
  const guardsByName = machine.implementations.guards as Record<string, (args: Arguments, params: unknown) => boolean>;
  return (known[event.type] ?? []).some(
    ({ guard }) => typeof guard !== "object" || guardsByName[guard.type]?.({ context, event }, guard.params),
  );
}
