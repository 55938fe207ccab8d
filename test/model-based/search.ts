// Paths through a model that has too many states to visit. It works on any chart.
import { getShortestPaths } from "xstate/graph";

const NOTHING_NEW = "nothing new";

/** Remembers which facts have been true together, across any number of searches. */
export class Novelty {
  #partners = new Map();
  #descriptions = new Set();

  /** Whether any two of these facts, or any one, are true together for the first time. */
  admits(facts) {
    const description = facts.join();
    if (this.#descriptions.has(description)) return false;
    this.#descriptions.add(description);
    let isNew = false;
    for (const fact of facts) {
      const partners = this.#partners.get(fact) ?? new Set();
      const known = partners.size;
      for (const other of facts) partners.add(other);
      this.#partners.set(fact, partners);
      isNew ||= partners.size > known;
    }
    return isNew;
  }
}

/**
 * The shortest paths to every state that `isNew` admits, as lists of `{ move, state }`. All other states count as one,
 * which leads nowhere. A path that is only the beginning of another is left out.
 */
export function search({ start, movesIn, next, isNew }) {
  let states = 0;
  const logic = {
    transition(node, move) {
      const state = next(node.state, move);
      return isNew(state) ? { key: `state ${++states}`, state } : { key: NOTHING_NEW };
    },
  };
  const paths = getShortestPaths(logic, {
    fromState: { key: "start", state: start },
    events: ({ state }) => (state ? movesIn(state) : []),
    serializeState: ({ key }) => key,
  }).filter(({ state }) => state.key !== NOTHING_NEW);
  const passed = new Set(paths.map(({ steps }) => steps.at(-2)?.state.key));
  return paths
    .filter(({ state }) => !passed.has(state.key))
    .map(({ steps }) => steps.slice(1).map(({ event, state: node }) => ({ move: event, state: node.state })));
}
