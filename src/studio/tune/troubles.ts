import type { Figures } from "../../insight/views/tuning.ts";

/** What can go wrong, and what each is a share of. */
export const TROUBLES = [
  { key: "cutOffs", name: "Cut-offs", among: "turns" },
  { key: "reasks", name: "Re-asks", among: "asks" },
  { key: "hangUps", name: "Hang-ups", among: "calls" },
  { key: "handoffs", name: "Handoffs", among: "calls" },
] as const;

export const shareOf = (figures: Figures, { key, among }: (typeof TROUBLES)[number]) =>
  figures[key] / Math.max(1, figures[among]);
