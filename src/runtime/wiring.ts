import type { CallEvent } from "../call/events.ts";

/** How a part of the runtime tells the actor what has happened. */
export type Report = (event: CallEvent) => void;

export const causeOf = (error: unknown) => (error instanceof Error ? error.message : String(error));

/** The reason for every abort. Left to itself, each would build an error and its stack. */
export const UNWANTED = new DOMException("The call no longer needs this.", "AbortError");
