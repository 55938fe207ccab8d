import { phrasesIn } from "../grammar/grammar.ts";
import { fold, type Token, tokensOf, wordsOf } from "../grammar/tokens.ts";
import { byLanguage, memoized } from "../memo.ts";
import type { Pack } from "../pack.ts";
import { PACKS, packFor } from "../packs/index.ts";

/** In so few words, naming a language is asking for it. */
const SHORT_REQUEST = 3;
/** One common word, or two that are spelt as a language spells. */
const LEAST_LEAD = 2;
/** An e-mail or web address is in no language. */
const ADDRESS = /@|\w\.[a-z]{2}/;

/** The language that the caller asks for or is plainly speaking. Null without clear evidence. */
export const detectLanguage = memoized(languageIn, byLanguage);

function languageIn(text: string, candidates: readonly string[]): string | null {
  const named = languagesNamed(tokensOf(text), candidates);
  const [asked, alsoAsked] = candidates.filter((language) => named.get(language));
  if (asked && !alsoAsked) return asked;
  const evidence = wordsOf(text.replace(/\S+/g, (part) => (ADDRESS.test(part) ? "" : part))).map(packSpokenFor);
  const [best, second] = [...PACKS]
    .map(([language, pack]) => ({ language, count: evidence.filter((each) => each === pack).length }))
    .sort((a, b) => b.count - a.count);
  if (!best || best.count <= 2 * (second?.count ?? 0)) return null;
  return candidates.includes(best.language) && named.get(best.language) !== false ? best.language : null;
}

/** Each language that is asked for (true) or ruled out (false). */
function languagesNamed(tokens: readonly Token[], candidates: readonly string[]): Map<string, boolean> {
  const cues = new Map<number, boolean>();
  for (const { talk } of PACKS.values()) {
    for (const { end, meaning } of phrasesIn(talk.languageCues, tokens)) {
      if (!tokens[end]?.pause) cues.set(end, meaning && cues.get(end) !== false);
    }
  }
  const named = new Map<string, boolean>();
  for (const [index, { word }] of tokens.entries()) {
    const language = candidates.find((each) => packFor(each).talk.ownNames.has(word));
    if (language && (cues.has(index) || tokens.length <= SHORT_REQUEST)) named.set(language, cues.get(index) ?? true);
  }
  return named;
}

/** A word speaks for a language if no other shares its alphabet, or if it is common in that language alone. */
function packSpokenFor(word: string): Pack | undefined {
  if (word.length < 2) return undefined;
  const writers = [...PACKS.values()].filter(({ turns }) => turns.alphabet.test(word));
  const [pack, rival] = writers.length > 1 ? writers.filter(({ talk }) => talk.common.has(word)) : writers;
  return rival || pack?.talk.international.has(word) ? undefined : pack;
}

/** The likelier language of free text, on weaker evidence than a phone call may switch on. Null if it is close. */
export function guessLanguage(text: string, candidates: readonly string[]): string | null {
  const words = text.toLowerCase().match(/\p{L}{2,}/gu) ?? [];
  const scoreOf = (language: string) => {
    const { talk, calls } = packFor(language);
    const weightOf = (word: string) => (talk.common.has(fold(word)) ? 2 : calls.typicalSpelling?.test(word) ? 1 : 0);
    return words.reduce((sum, word) => sum + weightOf(word), 0);
  };
  const [best, second] = candidates
    .map((language) => ({ language, score: scoreOf(language) }))
    .sort((a, b) => b.score - a.score);
  return best && best.score - (second?.score ?? 0) >= LEAST_LEAD ? best.language : null;
}
