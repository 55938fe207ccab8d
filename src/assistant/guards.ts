// Every question that machines/assistant.yaml asks.
import type { Assistant } from "./context.ts";
import type { EventOf } from "./events.ts";
import { holdsAny, isClosing, isNo, isYes } from "./words.ts";

const MOST_RETRIES = 3;
const MOST_BARE_YESES = 3;
/** A model that writes more has lost its way. */
const LONGEST_REPLY_CHARS = 50_000;

type Said = EventOf<"user.said">;

const isBareYes = (assistant: Assistant, { words }: Said) =>
  assistant.due === "anythingElse" && isYes(assistant, words);

export const guards = {
  grantsPermission: (assistant, { words }: Said) => assistant.due === "permission" && isYes(assistant, words),
  confirmsRequest: (assistant, { words }: Said) => assistant.due === "confirmation" && isYes(assistant, words),
  refuses: (assistant, { words }: Said) =>
    (assistant.due === "permission" || assistant.due === "confirmation") && isNo(assistant, words),
  isClosing: ({ manner }, { words }: Said) => isClosing(words, manner.words),
  isBareYes,
  isOneYesTooMany: (assistant, said: Said) =>
    isBareYes(assistant, said) && assistant.counts.bareYeses >= MOST_BARE_YESES,
  mayRetry: ({ counts }) => counts.noises < MOST_RETRIES,
  machineHasNoBrain: ({ request, manner }) => request !== null && !manner.machines[request.machine],
  isDestructive: ({ request, manner }) =>
    request !== null &&
    manner.machines[request.machine]?.canAct === true &&
    holdsAny(request.text, manner.words.keywords.destructive),
  replyIsTooLong: ({ reply }) => reply !== null && reply.whole.length > LONGEST_REPLY_CHARS,
  answerIsDue: ({ due }) => due !== null,
} satisfies Record<string, (assistant: Assistant, event: never) => boolean>;
