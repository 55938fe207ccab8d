// What the assistant is set up with, and what it remembers during one talk.
import type { Script } from "../dialog/script.ts";
import type { BrainRequest } from "../runtime/brain.ts";
import { type CodeSplit, NO_TEXT } from "./code-blocks.ts";
import type { Vocabulary } from "./words.ts";

export const DEFAULT_WAITS = {
  /** The silence that ends a first request. */
  requestSilenceMs: 2000,
  /** The silence that ends a follow-up. */
  followUpSilenceMs: 1500,
  /** The silence that ends words which are plainly complete. */
  completeSilenceMs: 800,
  /** For a first request to begin. */
  requestMs: 8000,
  /** For a follow-up to begin. */
  followUpMs: 3000,
  /** For a yes or a no to begin, after a read-back that may be worth a look at the screen. */
  consentMs: 10_000,
  /** For any sign of life from the brain. */
  brainMs: 300_000,
};

export type MachineName = "local" | "remote";

export interface Manner {
  /** That of its calls. It holds the languages. */
  script: Script;
  phrases: Script["phrases"];
  waits: typeof DEFAULT_WAITS;
  words: Vocabulary;
  /** Those that have a brain. One that cannot act has no tools. */
  machines: { [machine in MachineName]?: { name: string; canAct: boolean } };
}

export interface Request extends Pick<BrainRequest, "text" | "effort"> {
  machine: MachineName;
}

export interface Assistant {
  manner: Manner;
  /** The one in use. */
  language: string;
  /** What the user's next words answer. Null if nothing was asked. */
  due: "request" | "question" | "anythingElse" | "confirmation" | "permission" | null;
  /** What the brain last asked to do. */
  deed: string;
  /** The latest of this talk. */
  request: Request | null;
  /** For as long as the brain has the request. `prose` is the reply so far, without its code. */
  reply: { split: CodeSplit; prose: string; whole: string; hasCode: boolean } | null;
  /** Since the last request. */
  counts: { noises: number; bareYeses: number };
}

export const NEW_REPLY = { split: NO_TEXT, prose: "", whole: "", hasCode: false };
export const NO_COUNTS = { noises: 0, bareYeses: 0 };

export function initialAssistant(manner: Manner): Assistant {
  return {
    manner,
    language: manner.script.languages[0],
    due: null,
    deed: "",
    request: null,
    reply: null,
    counts: NO_COUNTS,
  };
}
