import { phraseAt, skipPhrases } from "../grammar/grammar.ts";
import { clauseStart, unbroken } from "../grammar/tokens.ts";
import { isInQuestion, type Utterance } from "../grammar/utterance.ts";

const LONGEST_ENDING = 6;

/**
 * Whether the words could be a whole turn. Recognisers put a full stop after anything, so it is the last words that decide.
 * `valueEnd` is where an answer was read: the "a" that ends a spelled name is no article.
 */
export function isFinished(utterance: Utterance, valueEnd?: number): boolean {
  const { tokens, pack, tail } = utterance;
  const { openers } = pack.talk;
  const { endings, stressedEndings } = pack.turns;
  const last = tokens.at(-1);
  if (!last || utterance.endsInFiller) return false;
  if (valueEnd === tokens.length) return true;
  const isAsked = tail.includes("?");
  if (!isAsked && skipPhrases([openers], tokens, clauseStart(tokens, tokens.length - 1)) === tokens.length)
    return false;
  if (/\.\.\.|…|^[-—]/.test(tail)) return false;
  const isShouted = tokens.length > 1 && utterance.text === utterance.text.toUpperCase();
  const written = last.raw.length > 1 ? last.raw.toLowerCase() : last.raw;
  if (stressedEndings.includes(written) && !isShouted && (written.length > 1 || (tokens.length > 1 && !last.pause)))
    return true;
  // The "am" of "9 am" is no verb.
  if (tokens.at(-2)?.numeral && phraseAt(pack.calendar.clockSuffixes, tokens, tokens.length - 1)) return true;
  for (let start = Math.max(0, tokens.length - LONGEST_ENDING); start < tokens.length; start++) {
    const ending = phraseAt(endings, unbroken(tokens.slice(start)), 0);
    if (ending?.end !== tokens.length - start) continue;
    if (ending.meaning !== "stranded") return ending.meaning === "finished";
    return isAsked || (isInQuestion(utterance, start) && start - clauseStart(tokens, start) > 2);
  }
  return true;
}
