import { phrasesIn } from "../grammar/grammar.ts";
import { type Token, tokensOf, wordsOf } from "../grammar/tokens.ts";
import { byLanguage, memoized } from "../memo.ts";
import type { Pack } from "../pack.ts";
import { PACKS, packFor } from "../packs/index.ts";

/** In so few words, naming a language is asking for it. */
const SHORT_REQUEST = 3;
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
