import type { AnyTransitionDefinition } from "xstate";

/** A change of state, in the chart's own words. */
export interface Transition {
  source: string;
  target: string;
  /** An event's type, `after DELAY` or `always`. */
  trigger: string;
  guard: string | null;
}

/** Leaves out a transition that only runs actions, or enters its own state again. */
export function transitionsOf(taken: readonly AnyTransitionDefinition[]): Transition[] {
  return taken.flatMap(({ source, target: [target] = [], eventType, guard }) => {
    if (!target || target === source) return [];
    const [, delay] = /^xstate\.after\.(\w+)/.exec(eventType) ?? [];
    return {
      source: source.path.join("."),
      target: target.path.join("."),
      trigger: delay ? `after ${delay}` : eventType || "always",
      guard: typeof guard === "object" ? guard.type : null,
    };
  });
}
