// What the dialog asks of the outside world, and what comes back.
import type { Json, JsonObject } from "./script.ts";

export interface ToolCall {
  tool: string;
  args: JsonObject;
  /** Present on a write, and the same each time the same write is tried. */
  idempotencyKey?: string;
}

export interface ToolError {
  /** The HTTP status, or its nearest equivalent; null when nothing answered. */
  status: number | null;
  message: string;
}

/** `unknown` is a write that may or may not have happened. */
export type ToolResult = { status: "done"; value: Json } | { status: "failed" | "unknown"; error: ToolError };

export interface ModelToolCall {
  id: string;
  name: string;
  /** As the model wrote them, so possibly not JSON. */
  arguments: string;
}

export type ModelMessage =
  | { role: "system" | "user"; content: string }
  | { role: "assistant"; content: string; toolCalls?: readonly ModelToolCall[] }
  | { role: "tool"; toolCallId: string; content: string };

export interface ModelRequest {
  messages: readonly ModelMessage[];
  /** `parameters` is a whole JSON Schema object. */
  tools: readonly { name: string; description: string; parameters: JsonObject }[];
}

/** The read that looks a caller's question up in the agent's files. No tool of a designer's can have its name. */
export const KNOWLEDGE_TOOL = "turno:knowledge";

/** What it answers, given `{ question, language }`. */
export type Findings = {
  /** Words from the files that answer the question as they stand, in the caller's language, or null. */
  answer: string | null;
  /** A few short ones that may hold the answer, the best first, for a model to read. */
  passages: { text: string; source: string }[];
};

/** Something for the owner to act on, or a `confirmation`: an SMS of `text` to the caller's `phone`. */
export interface InboxNote {
  kind: "message" | "callback" | "lead" | "confirmation";
  name: string | null;
  /** The number to call: the one the caller gave, else the one they called from. */
  phone: string | null;
  /** The message, or why a callback is due. */
  text: string;
  /** Whatever had been collected. */
  slots: JsonObject;
}

export interface TransferRequest {
  /** E.164. */
  to: string;
  ringMs: number;
  /** Said to whoever answers, who then takes the call by pressing 1. Without it, answering takes the call. */
  whisper?: { text: string; language: string };
}

/** What a `done` or an `end` recorded. */
export interface Outcome {
  name: string;
  slots: JsonObject;
}
