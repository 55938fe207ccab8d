// A text as sentences of words that know their place in it, and the phrases of words.ts among them.
import { wordsOf } from "../../../language/grammar/tokens.ts";
import { SECRET_WORDS, type SecretWords } from "./words.ts";

export interface Word {
  /** As written, with its punctuation. */
  written: string;
  /** Its letters and digits, folded. */
  plain: string;
  start: number;
  /** Before a closing full stop, comma or question mark. */
  end: number;
}

export type Sentence = readonly Word[];

export function sentencesOf(text: string): Sentence[] {
  const sentences: Word[][] = [[]];
  // A hesitation or a code fence stands between a name and its value without ending anything.
  const spaced = text.replace(/\.{3}|…|```(?:[a-z]{1,12}$)?/gm, (gap) => " ".repeat(gap.length));
  for (const { 0: written, index: start } of spaced.matchAll(/\S+|\n/g)) {
    const end = start + written.length - (/.[.,?]$/.test(written) ? 1 : 0);
    if (written !== "\n") sentences.at(-1)?.push({ written, plain: wordsOf(written).join(""), start, end });
    if (/[.?!\n]$/.test(written)) sentences.push([]);
  }
  return sentences.filter((sentence) => sentence.length > 0);
}

/** How many words the longest phrase has that starts at `at`, or 0. */
type PhraseFinder = (words: Sentence, at: number) => number;

const LONGEST_PHRASE = 4;

export function phrases(kind: keyof SecretWords): PhraseFinder {
  const all = SECRET_WORDS.flatMap((language) => language[kind]).map((phrase) => phrase.split(" "));
  const byFirstWord = new Map<string | undefined, string[][]>();
  for (const phrase of all.sort((a, b) => b.length - a.length)) {
    byFirstWord.set(phrase[0], [...(byFirstWord.get(phrase[0]) ?? []), phrase]);
  }
  return (words, at) =>
    byFirstWord.get(words[at]?.plain)?.find((phrase) => phrase.every((word, step) => word === words[at + step]?.plain))
      ?.length ?? 0;
}

/** Where a phrase starts that ends just before `at`. */
export function phraseBefore(find: PhraseFinder, words: Sentence, at: number): number | undefined {
  for (let length = Math.min(at, LONGEST_PHRASE); length > 0; length--) {
    if (find(words, at - length) === length) return at - length;
  }
  return undefined;
}
