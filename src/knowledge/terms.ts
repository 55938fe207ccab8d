import { fold } from "../language/grammar/tokens.ts";
import { wordsOf } from "../language/index.ts";
import { PACKS } from "../language/packs/index.ts";
import { SEARCH_WORDS } from "./words.ts";

/** The stems of the words that say what a text is about, each once. */
export function termsOf(text: string, language: string): string[] {
  const { stem = (word: string) => word, empty, subjects = [] } = SEARCH_WORDS[language] ?? {};
  const stopWords = PACKS.get(language)?.intents.stopWords;
  // Folding would turn "й" into "и", and hide a Russian ending from its stemmer.
  const spelled = text.normalize().toLowerCase().replace(/[^й]+/g, fold);
  const plain = spelled.match(/[\p{L}\d]+/gu)?.join(" ") ?? "";
  const words = subjects.reduce((said, [term, ways]) => said.replace(ways, term), plain).split(" ");
  return [...new Set(words.filter((word) => word && !empty?.has(word) && !stopWords?.has(fold(word))).map(stem))];
}

/** The language that a text is plainly written in. Unlike a caller, a file that says "Spanish" is not asking for it. */
export function writtenIn(text: string): string | undefined {
  const words = wordsOf(text).filter((word) => word.length > 1);
  const packs = [...PACKS];
  const votes = words.map((word) => {
    const writers = packs.filter(([, { turns }]) => turns.alphabet.test(word));
    const users = writers.length > 1 ? writers.filter(([, { talk }]) => talk.common.has(word)) : writers;
    return users.length === 1 ? users[0]?.[0] : undefined;
  });
  const [best, second] = packs
    .map(([language]) => ({ language, count: votes.filter((vote) => vote === language).length }))
    .sort((a, b) => b.count - a.count);
  return best && best.count > 1 + 2 * (second?.count ?? 0) ? best.language : undefined;
}
