// Finds its way around a flow's steps.
import type { Written } from "./written.ts";

export const BRANCHES = ["then", "else", "failed", "declined", "unknown"];

/** Every step of a flow, however deeply nested. */
export function stepsOf(flow: Written): Written[] {
  const within = (list: Written | undefined): Written[] =>
    (list?.items ?? []).flatMap((step) => [step, ...BRANCHES.flatMap((branch) => within(step.get(branch)))]);
  return within(flow.get("steps"));
}
