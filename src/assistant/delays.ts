// Every deadline in machines/assistant.yaml, in milliseconds.
import type { Assistant } from "./context.ts";

export const delays = {
  nothingSaid: ({ due, manner: { waits } }) =>
    due === "request"
      ? waits.requestMs
      : due === "confirmation" || due === "permission"
        ? waits.consentMs
        : waits.followUpMs,
  brainTimeout: ({ manner }) => manner.waits.brainMs,
} satisfies Record<string, (assistant: Assistant) => number>;
