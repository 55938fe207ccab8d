// Rules out the ticks of the audio clock that would take no transition. That is nearly all of them, and XState's own
// `can` would ask every region of the chart for each.
import { getStateNodes } from "xstate";
import type { Call } from "../context.ts";
import type { TickEvent } from "../events.ts";
import type { StateId } from "./effects.ts";
import type { Guard } from "./format.ts";
import { guards } from "./guards.ts";
import type { CallSnapshot } from "./machine.ts";

const ALWAYS = () => true;

/** It holds for as long as the same states are active. */
export function tickTest({ machine, value }: CallSnapshot): (call: Call, tick: TickEvent) => boolean {
  const states = getStateNodes(machine.root, value);
  const ids = new Set(states.map(({ id }) => id));
  const guardsOf = (type: TickEvent["type"]): Guard<Call, StateId>[] =>
    states
      .filter(({ transitions }) => transitions.has(type))
      .flatMap(({ transitions }) => transitions.get(type) ?? [])
      .map(({ guard }) => (typeof guard === "object" ? guards[guard.type as keyof typeof guards] : ALWAYS));
  const waiting = { "caller.sound": guardsOf("caller.sound"), "caller.silence": guardsOf("caller.silence") };

  function holds(guard: Guard<Call, StateId>, call: Call, tick: TickEvent): boolean {
    if (typeof guard === "function") return guard(call, tick as never);
    if ("in" in guard) return ids.has(guard.in);
    if ("not" in guard) return !holds(guard.not, call, tick);
    return "all" in guard
      ? guard.all.every((each) => holds(each, call, tick))
      : guard.any.some((each) => holds(each, call, tick));
  }
  return (call, tick) => waiting[tick.type].some((guard) => holds(guard, call, tick));
}
