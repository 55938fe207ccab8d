import type { CallEvent } from "../call/events.ts";

/** How a part of the runtime tells the actor what has happened. */
export type Report = (event: CallEvent) => void;

export const causeOf = (error: unknown) => (error instanceof Error ? error.message : String(error));
