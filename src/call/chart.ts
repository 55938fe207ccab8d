// Joins a chart, which is data, to the guards, actions and delays that it names.
import { type EventObject, enqueueActions, setup } from "xstate";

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

/** All that a chart may name. An action returns the next context, and may emit commands. */
interface Vocabulary<Context, Command, Input> {
  events: readonly string[];
  guards: Record<string, (context: Context, event: never) => boolean>;
  actions: Record<string, (context: Context, emit: (command: Command) => void, event: never) => Context>;
  delays: Record<string, (context: Context) => number>;
  initial(input: Input): Context;
}

type Names = Record<"guards" | "actions" | "delays", object> & { events: readonly string[] };

function mapValues<From, To>(object: Record<string, From>, map: (value: From) => To): Record<string, To> {
  return Object.fromEntries(Object.entries(object).map(([name, value]) => [name, map(value)]));
}

export function machineOf<Context extends object, Event extends EventObject, Command extends EventObject, Input>(
  chart: Chart,
  vocabulary: Vocabulary<Context, Command, Input>,
) {
  const unknown = unknownNames(chart, chart.id ?? "", vocabulary);
  if (unknown.length) throw new Error(`The chart names what does not exist:\n${unknown.join("\n")}`);
  type Arguments = { context: Context; event: Event };
  // The chart pairs each guard and action with its events, which is why their narrower event types are cast away here.
  const guards = mapValues(
    vocabulary.guards,
    (guard) =>
      ({ context, event }: Arguments) =>
        guard(context, event as never),
  );
  const delays = mapValues(
    vocabulary.delays,
    (delay) =>
      ({ context }: Arguments) =>
        delay(context),
  );
  const actions = mapValues(vocabulary.actions, (action) =>
    enqueueActions<Context, Event, undefined, Event, never, never, never, never, Command>(
      ({ context, event, enqueue }) => {
        const next = action(context, (command) => enqueue.emit(command), event as never);
        if (next !== context) enqueue.assign(() => next);
      },
    ),
  );
  const types = {} as { context: Context; events: Event; emitted: Command; input: Input };
  return setup({ types, guards, delays, actions }).createMachine({
    ...(chart as object),
    context: ({ input }: { input: Input }) => vocabulary.initial(input),
    options: { maxIterations: MOST_STEPS_AN_EVENT },
  } as never);
}

/** XState would crash on an unknown guard in mid-call, and fire an unknown delay at once. */
function unknownNames(state: Chart, path: string, names: Names): string[] {
  const { on = {}, after = {}, always = [], entry = [], exit = [], states = {} } = state;
  const transitions = [always, ...Object.values(on), ...Object.values(after)].flat();
  const check = (kind: string, used: string[], known: readonly string[]) =>
    used.filter((name) => !known.includes(name)).map((name) => `${path}: ${kind} "${name}"`);
  return [
    ...check("event", Object.keys(on), names.events),
    ...check("delay", Object.keys(after), Object.keys(names.delays)),
    ...check(
      "guard",
      transitions.flatMap(({ guard }) => guard?.type ?? []),
      Object.keys(names.guards),
    ),
    ...check(
      "action",
      [entry, exit, ...transitions.map((each) => each.actions ?? [])].flat(),
      Object.keys(names.actions),
    ),
    ...Object.entries(states).flatMap(([name, child]) => unknownNames(child, `${path}.${name}`, names)),
  ];
}
