// Which flow a caller's words ask for.
import { bestMatch, mentioned, wordsOf } from "../language/index.ts";
import type { Conversation } from "./conversation.ts";
import { expectationOf } from "./expectation.ts";
import { describe } from "./prompt.ts";
import type { Turn } from "./state.ts";
import { localize } from "./text.ts";
import { happyPath, isAsk } from "./walk.ts";

const MOST_WORDS_BESIDES_DIGITS = 4;

export function matchFlow(
  talk: Conversation,
  { text }: Turn,
  names: readonly string[],
  isUnasked = false,
): string | null {
  const { language } = talk.state;
  const candidates = names.map((name) => {
    const examples = localize(talk.script.flows[name]?.examples ?? [], language, talk.script).value;
    return { name, phrases: [describe(talk, name), ...examples] };
  });
  return bestMatch(text, candidates, language, { isUnasked });
}

/** "And 182?", after the answer about order 128, asks for the same flow again. */
export function followedUp(talk: Conversation, { text }: Turn): string | null {
  const { lastFlow = "" } = talk.progress;
  const first = happyPath(talk.script.flows[lastFlow]?.steps ?? [], talk.script).find(isAsk);
  if (first?.expect !== "digits" || !first.length || first.private) return null;
  const isShort = wordsOf(text).length <= first.length + MOST_WORDS_BESIDES_DIGITS;
  return isShort && mentioned(text, expectationOf(talk, first), talk.locale) !== null ? lastFlow : null;
}
