// Joins a chart, which is data, to the guards, actions and delays that it names.
import { type AnyTransitionDefinition, enqueueActions, type SnapshotFrom, type StateValue, setup } from "xstate";
import { actions } from "./actions.ts";
import { type Call, type CallInput, initialCall } from "./context.ts";
import { delays } from "./delays.ts";
import { type CallEvent, type Command, EVENT_TYPES } from "./events.ts";
import { guards } from "./guards.ts";

interface Transition {
  target?: string;
  reenter?: boolean;
  guard?: { type: string };
  actions?: OneOrMore<string>;
}

type OneOrMore<T> = T | T[];

/** The part of XState's format that a chart may use. */
export interface Chart {
  id?: string;
  type?: "parallel" | "final";
  initial?: string;
  entry?: OneOrMore<string>;
  exit?: OneOrMore<string>;
  always?: OneOrMore<Transition>;
  on?: Record<string, OneOrMore<Transition>>;
  after?: Record<string, OneOrMore<Transition>>;
  states?: Record<string, Chart>;
}

/** Eventless transitions that go round in circles then cost one call, not the process. */
const MOST_STEPS_AN_EVENT = 500;

type Arguments = { context: Call; event: CallEvent };

function mapValues<From, To>(object: Record<string, From>, map: (value: From) => To): Record<string, To> {
  return Object.fromEntries(Object.entries(object).map(([name, value]) => [name, map(value)]));
}

// The chart pairs each guard and action with its events, which is why their narrower event types are cast away here.
const implementations = setup({
  types: {} as { context: Call; events: CallEvent; emitted: Command; input: CallInput },
  guards: mapValues<(call: Call, event: never) => boolean, (args: Arguments) => boolean>(
    guards,
    (guard) =>
      ({ context, event }) =>
        guard(context, event as never),
  ),
  delays: mapValues(
    delays,
    (delay: (call: Call) => number) =>
      ({ context }: Arguments) =>
        delay(context),
  ),
  actions: mapValues(actions, (action: (call: Call, emit: (command: Command) => void, event: never) => Call) =>
    enqueueActions<Call, CallEvent, undefined, CallEvent, never, never, never, never, Command>(
      ({ context, event, enqueue }) => {
        const next = action(context, (command) => enqueue.emit(command), event as never);
        if (next !== context) enqueue.assign(() => next);
      },
    ),
  ),
});

export function createCallMachine(chart: Chart) {
  const unknown = unknownNames(chart, chart.id ?? "");
  if (unknown.length) throw new Error(`The chart names what does not exist:\n${unknown.join("\n")}`);
  return implementations.createMachine({
    ...(chart as object),
    context: ({ input }) => initialCall(input),
    options: { maxIterations: MOST_STEPS_AN_EVENT },
  });
}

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

/** XState would crash on an unknown guard in mid-call, and fire an unknown delay at once. */
function unknownNames(state: Chart, path: string): string[] {
  const { on = {}, after = {}, always = [], entry = [], exit = [], states = {} } = state;
  const transitions = [always, ...Object.values(on), ...Object.values(after)].flat();
  const check = (kind: string, names: string[], known: readonly string[]) =>
    names.filter((name) => !known.includes(name)).map((name) => `${path}: ${kind} "${name}"`);
  return [
    ...check("event", Object.keys(on), EVENT_TYPES),
    ...check("delay", Object.keys(after), Object.keys(delays)),
    ...check(
      "guard",
      transitions.flatMap(({ guard }) => guard?.type ?? []),
      Object.keys(guards),
    ),
    ...check("action", [entry, exit, ...transitions.map((each) => each.actions ?? [])].flat(), Object.keys(actions)),
    ...Object.entries(states).flatMap(([name, child]) => unknownNames(child, `${path}.${name}`)),
  ];
}
