// Where a call is in each region of the statechart.
import type { Graph, GraphEdge, GraphNode } from "../../insight/views/graph.ts";
import type { TransitionView } from "../../insight/views/live.ts";

const isWithin = (path: string, outer: string) => path === outer || path.startsWith(`${outer}.`);
const isState = ({ kind }: GraphNode) => kind === "state" || kind === "end";

export const lastName = (path: string) => path.slice(path.lastIndexOf(".") + 1);

export function activeState({ nodes }: Graph, active: readonly string[]): GraphNode | undefined {
  return nodes.find((node) => isState(node) && active.some((path) => isWithin(path, node.id)));
}

/** The line that stands for a transition, if this region draws it. A box may stand for the states within it. */
export function edgeOf({ edges }: Graph, { source, target }: TransitionView): GraphEdge | undefined {
  const leadsThere = ({ to }: GraphEdge) => isWithin(to, target) || isWithin(target, to);
  return (
    edges.find((edge) => edge.from === source && leadsThere(edge)) ??
    edges.find((edge) => isWithin(source, edge.from) && !isWithin(target, edge.from) && leadsThere(edge))
  );
}
