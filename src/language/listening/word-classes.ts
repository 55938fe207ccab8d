// Rough parts of speech: a list, then a guess from the suffix, then a look at the word before.
import { fold, type Token } from "../grammar/tokens.ts";

export type WordClass =
  | "article"
  | "demonstrative"
  | "quantifier"
  | "number"
  | "noun"
  | "plural"
  | "time"
  | "subject"
  | "pronoun"
  | "object"
  | "subject+verb"
  | "be"
  | "auxiliary"
  | "modal"
  | "not"
  | "to"
  | "verb"
  /** Wants an object. */
  | "transitive"
  /** Wants a clause: "think". */
  | "reporting"
  | "past"
  | "gerund"
  | "adjective"
  /** An adjective that wants its noun: "main". */
  | "attributive"
  | "adverb"
  /** An adverb that often closes a sentence: "again". */
  | "closer"
  | "preposition"
  | "particle"
  | "conjunction"
  | "subordinator"
  | "that"
  | "relative"
  | "wh"
  | "interjection"
  | "letter";

export interface Lexicon {
  /** Folded, or with its apostrophe where that tells two words apart. */
  words: ReadonlyMap<string, WordClass>;
  /** For words that are not listed. The first that fits wins, and the rest are nouns. */
  suffixes: readonly (readonly [suffix: string, WordClass])[];
  /** The word before can change a class: "a call", "to bike". */
  shifts: readonly { from: readonly WordClass[]; after: readonly WordClass[]; to: WordClass }[];
}

const SHORTEST_STEM = 3;

/** Where two classes list the same word, the first keeps it. */
export function classified(lists: Partial<Record<WordClass, string>>): Map<string, WordClass> {
  const entries = Object.entries(lists).flatMap(([wordClass, list]) =>
    list.split(/\s+/).map((word) => [word.toLowerCase(), wordClass as WordClass] as const),
  );
  entries.reverse();
  return new Map([...entries.map(([word, wordClass]) => [fold(word), wordClass] as const), ...entries]);
}

export function classesOf(tokens: readonly Token[], lexicon: Lexicon): WordClass[] {
  const classes: WordClass[] = [];
  for (const token of tokens) {
    const own = classOf(token, lexicon);
    const before = classes.at(-1);
    const shift = lexicon.shifts.find(({ from, after }) => before && from.includes(own) && after.includes(before));
    classes.push(shift?.to ?? own);
  }
  return classes;
}

function classOf({ word, raw, numeral }: Token, { words, suffixes }: Lexicon): WordClass {
  const listed = words.get(raw.toLowerCase().replace("’", "'")) ?? words.get(word);
  if (listed) return listed;
  if (numeral) return "number";
  if (word.length === 1) return "letter";
  return (
    suffixes.find(([suffix]) => word.endsWith(suffix) && word.length - suffix.length >= SHORTEST_STEM)?.[1] ?? "noun"
  );
}
