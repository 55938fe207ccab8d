// Which of several values a caller meant: "Tuesday, no, Wednesday", "Friday, not Monday", "three or four".
import { hasPhrase, type Match, phraseAt, phrasesIn, skipPhrases } from "../grammar/grammar.ts";
import { clauseStart } from "../grammar/tokens.ts";
import type { Utterance } from "../grammar/utterance.ts";
import type { Value } from "../types.ts";
import { NOTHING, type Reading, SHORT } from "./reading.ts";

/** More than this is a list, not an answer to ask about. */
const MOST_READINGS = 4;
/** How many words before a value a refusal still applies to it. */
const REFUSAL_REACH = 7;

interface Rules<T> {
  valuesOf(meaning: T): readonly Value[];
  /** Whether a mention only narrows the answer down. */
  isVague?(meaning: T): boolean;
  /** Two mentions as one, if they are parts of the same thing. */
  merge?(earlier: T, later: T): T | undefined;
  /** A correction, with whatever it leaves standing. */
  amend?(earlier: T, later: T): T;
}

export function settle<T>(utterance: Utterance, mentions: readonly Match<T>[], rules: Rules<T>): Reading {
  const { tokens, pack } = utterance;
  let kept: T[] = [];
  let from = 0;
  let end: number | undefined;
  for (const mention of mentions) {
    const { meaning, start } = mention;
    const last = kept.at(-1);
    if (isRefused(utterance, mention, from)) {
      if (JSON.stringify(last) === JSON.stringify(meaning)) kept.pop();
    } else {
      end = mention.end;
      if (last === undefined) kept = [meaning];
      else if (hasPhrase(pack.talk.corrections, tokens, from, start)) kept = [rules.amend?.(last, meaning) ?? meaning];
      else if (hasPhrase(pack.talk.alternatives, tokens, from, Math.min(from + 1, start))) kept.push(meaning);
      else {
        const merged = rules.merge?.(last, meaning);
        if (merged) kept[kept.length - 1] = merged;
        else if (tokens.slice(from, start + 1).some(({ gap }) => /[.?!] /.test(gap))) kept = [meaning];
        else kept.push(meaning);
      }
    }
    from = mention.end;
  }
  if (end !== undefined && isRetracted(utterance, end)) return SHORT;
  if (kept.length > MOST_READINGS) return NOTHING;
  const values = [...new Set(kept.flatMap((meaning) => rules.valuesOf(meaning)))];
  return { values, end, vague: kept.length > 0 && kept.every((meaning) => rules.isVague?.(meaning)) };
}

export const settleValues = (utterance: Utterance, mentions: readonly Match<Value>[]) =>
  settle(utterance, mentions, { valuesOf: (value) => [value] });

export function isRefused({ tokens, pack }: Utterance, { start, end }: Match<unknown>, floor: number): boolean {
  const from = clauseStart(tokens, start, Math.max(floor, start - REFUSAL_REACH));
  if (phrasesIn(pack.talk.refusalsBefore, tokens, from, start).at(-1)?.meaning) return true;
  return !tokens[end]?.pause && phraseAt(pack.talk.refusalsAfter, tokens, end) !== undefined;
}

/** Whether all that follows a value takes it back. With a question mark it only asks for agreement: "el jueves, ¿no?". */
export function isRetracted({ tokens, pack: { talk }, tail }: Utterance, end: number): boolean {
  return (
    !tail.includes("?") &&
    skipPhrases([talk.corrections, talk.openers], tokens, end) === tokens.length &&
    hasPhrase(talk.retractions, tokens, end)
  );
}
