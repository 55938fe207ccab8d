// Warns of steps and flows that no call can get to.
import { stepsOf } from "./steps.ts";
import { quoted } from "./wording.ts";
import type { Written } from "./written.ts";

const LEAVING_STEPS = ["done", "end", "redo", "handoff"];

/** Warns once for a list, at the first step that is cut off. */
export function checkStepsCanRun(steps: readonly Written[]): void {
  for (const [index, step] of steps.entries()) {
    const leaving = LEAVING_STEPS.find((key) => step.get(key)?.rejected === false);
    if (!leaving || step.rejected) continue;
    steps[index + 1]?.warn(`this step never runs: move it above the \`${leaving}\`, or remove it`);
    return;
  }
}

const flowsStartedBy = (flow: Written) =>
  stepsOf(flow).flatMap((step) => [step.get("run"), step.get("route")].flatMap((names) => names?.oneOrMore ?? []));

/** `entries` names the flows that the engine starts. `listed` is the agent's `flows` key. */
export function checkFlowsCanStart(
  listed: Written | undefined,
  flows: ReadonlyMap<string, Written>,
  entries: readonly string[],
): void {
  const anytime = [...flows].filter(([, flow]) => flow.get("anytime")?.content).map(([name]) => name);
  const reached = new Set([...entries, ...anytime]);
  for (const name of reached) {
    const flow = flows.get(name);
    // An unknown name is reported already, and may be a slip for the very flow that seems unused.
    if (!flow) return;
    for (const { original } of flowsStartedBy(flow)) reached.add(original);
  }
  for (const entry of listed?.entries ?? []) {
    if (reached.has(entry.key)) continue;
    entry.warnAtKey(
      `nothing starts ${quoted(entry.key)}: list it in a \`route\`, \`run\` it, or give it \`anytime: true\``,
    );
  }
}
