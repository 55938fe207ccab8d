// All that can be seen of a call from outside: what was heard on the line, and what reached each port.
// Times are in ms since the call began, and Infinity for what has not happened.
import type { ModelRequest, ToolCall, ToolResult, TransferRequest } from "../dialog/work.ts";
import type { Value } from "../language/types.ts";
import type { CallHeader, CallSummary, InboxEntry, JournalEntry, WriteRecord } from "../runtime/records.ts";

export interface Span {
  fromMs: number;
  toMs: number;
}

/** Something that the caller did, with what they meant by it. */
export interface Utterance extends Span {
  meaning: "words" | "yes" | "hold" | "backchannel" | "check-in" | "noise";
  text: string;
  keyed?: true;
  /** The answer that it gives, and an earlier one that it takes back. */
  value?: Value;
  replaces?: Value;
}

/** A request to a service. It ends with the last of its answer, or when it is aborted. */
export interface Request extends Span {
  wasAborted: boolean;
  hasFailed: boolean;
}

/** A word of the agent's. It has a start once it begins to sound in the caller's ear, and an end once it all has. */
export interface Word extends Span {
  text: string;
  sentence: Sentence;
  volume: number;
}

export interface Sentence {
  text: string;
  words: Word[];
  isApology: boolean;
  request: Request;
  /** When its first and its latest audio went down the line. */
  sent: Span;
}

export interface Trace {
  utterances: Utterance[];
  /** In the order in which the voice was asked for them. */
  sentences: Sentence[];
  /** Those that reached the line, in that order. */
  spoken: Sentence[];
  clears: number[];
  hangUps: number[];
  transfers: (Span & TransferRequest & { wasTaken: boolean })[];
  callerLeftMs: number;
  searches: Request[];
  transcriptions: (Request & { words: string })[];
  modelRequests: (Request & ModelRequest & { text: string })[];
  toolCalls: (Request & ToolCall & { wasStored: boolean; result?: ToolResult })[];
  header?: CallHeader;
  journal: JournalEntry[];
  writes: WriteRecord[];
  inbox: InboxEntry[];
  summaries: CallSummary[];
  /** What the runtime logged as an error. */
  errors: unknown[];
  openDetectors: number;
}

export function emptyTrace(): Trace {
  return {
    utterances: [],
    sentences: [],
    spoken: [],
    clears: [],
    hangUps: [],
    transfers: [],
    callerLeftMs: Infinity,
    transcriptions: [],
    searches: [],
    modelRequests: [],
    toolCalls: [],
    journal: [],
    writes: [],
    inbox: [],
    summaries: [],
    errors: [],
    openDetectors: 0,
  };
}

/** The words of a sentence that the caller had heard to their end by then. */
export const heardOf = ({ words }: Sentence, byMs = Number.MAX_VALUE) => words.filter(({ toMs }) => toMs <= byMs);

export const textOf = (words: readonly Pick<Word, "text">[]) => words.map(({ text }) => text).join(" ");
