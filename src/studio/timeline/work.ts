import type { Work } from "../../insight/views/timeline.ts";

export const WORK: Record<Work["kind"], string> = {
  transcription: "Transcription",
  search: "Search",
  model: "Model",
  tool: "Tool",
  synthesis: "Synthesis",
};

/** Each follows the work's name. */
export const RESULTS: Record<Work["result"], string> = {
  done: "",
  failed: ", failed",
  unknown: ", result unknown",
  discarded: ", result discarded",
};
