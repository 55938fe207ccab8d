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
  const tokens = tokensOf(text);
  const asked = languageAskedFor(tokens, candidates);
  if (asked) return asked;
  const evidence = wordsOf(text.replace(/\S+/g, (part) => (ADDRESS.test(part) ? "" : part))).map(packSpokenFor);
  const [best, second] = [...PACKS]
    .map(([language, pack]) => ({ language, count: evidence.filter((each) => each === pack).length }))
    .sort((a, b) => b.count - a.count);
  return best && best.count > 2 * (second?.count ?? 0) && candidates.includes(best.language) ? best.language : null;
}

function languageAskedFor(tokens: readonly Token[], candidates: readonly string[]): string | undefined {
  const cues = new Map<number, boolean>();
  for (const { talk } of PACKS.values()) {
    for (const { end, meaning } of phrasesIn(talk.languageCues, tokens)) {
      if (!tokens[end]?.pause) cues.set(end, meaning && cues.get(end) !== false);
    }
  }
  const named = tokens.flatMap(({ word }, index) =>
    (cues.get(index) ?? tokens.length <= SHORT_REQUEST)
      ? candidates.filter((language) => packFor(language).talk.ownNames.has(word))
      : [],
  );
  return new Set(named).size === 1 ? named[0] : undefined;
}

/** A word speaks for a language if no other shares its alphabet, or if it is common in that language alone. */
function packSpokenFor(word: string): Pack | undefined {
  if (word.length < 2) return undefined;
  const writers = [...PACKS.values()].filter(({ turns }) => turns.alphabet.test(word));
  const [pack, rival] = writers.length > 1 ? writers.filter(({ talk }) => talk.common.has(word)) : writers;
  return rival || pack?.talk.international.has(word) ? undefined : pack;
}
