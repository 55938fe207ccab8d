import type { AudioLine } from "./ports.ts";
import type { CallHeader, CallSummary, TranscriptEntry } from "./records.ts";

/** An agent with its services open, ready for calls. */
export interface Receptionist {
  name: string;
  numbers: readonly string[];
  languages: readonly string[];
  answer(line: AudioLine, caller: Pick<CallHeader, "line" | "from" | "to">): LiveCall;
}

export interface LiveCall {
  id: string;
  /** Settles once the line is released and the records are stored. Never rejects. */
  ended: Promise<CallSummary>;
  /** Apologises, leaves the owner a callback entry and hangs up. For a server that must stop. */
  stop(): void;
  /** Reports each sentence once it has been heard, and each of the caller's turns. */
  onTranscript(listener: (entry: TranscriptEntry) => void): void;
}
