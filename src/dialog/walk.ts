// Reading a script without running it.
import type { AskStep, Script, Step } from "./script.ts";

export const isAsk = (step: Step): step is AskStep => "ask" in step && !("route" in step);

/** Every step among `steps`, at any depth. */
export function allSteps(steps: readonly Step[]): Step[] {
  return steps.flatMap((step) => [
    step,
    ...("if" in step ? allSteps([...step.then, ...(step.else ?? [])]) : []),
    ...("failed" in step ? allSteps(step.failed ?? []) : []),
    ...("call" in step ? allSteps([...(step.declined ?? []), ...(step.unknown ?? [])]) : []),
  ]);
}

/** The steps that a flow runs when all goes well, its sub-flows' included. */
export function happyPath(steps: readonly Step[], script: Script): Step[] {
  return steps.flatMap((step) => {
    if ("if" in step) return happyPath([...step.then, ...(step.else ?? [])], script);
    return "run" in step ? happyPath(script.flows[step.run]?.steps ?? [], script) : [step];
  });
}

export function slotsFilledBy(step: Step): string[] {
  if ("set" in step) return Object.keys(step.set);
  return "into" in step && step.into ? [step.into] : [];
}
