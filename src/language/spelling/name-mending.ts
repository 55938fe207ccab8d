// How a spelling, a hint or a correction changes the name that was said.
import { distance } from "fastest-levenshtein";
import { fold } from "../grammar/tokens.ts";
import { cased } from "./name-words.ts";
import type { Hint, NameWords } from "./words.ts";

const lettersOf = (words: readonly string[]) => fold(words.join("")).replaceAll("-", "");

/** From 0, with nothing in common, to 1. */
function likeness(a: readonly string[], b: string): number {
  const [left, right] = [lettersOf(a), lettersOf([b])];
  return 1 - distance(left, right) / Math.max(left.length, right.length);
}

export const isAlike = (a: string, b: string) => likeness([a], b) >= 0.5;

/** Whether one word may have been heard for the other: "Cole" and "Kohl". */
export function soundsAlike({ sounds }: NameWords, a: string, b: string): boolean {
  const heard = (word: string) => sounds.reduce((text, [letters, sound]) => text.replace(letters, sound), fold(word));
  return isAlike(a, b) || isAlike(heard(a), heard(b));
}

/** The name with a spelling in place of the word or words that it sounds like, if there are any. */
export function withSpelling(name: readonly string[], letters: string): string[] | undefined {
  const spans = name.flatMap((_, start) =>
    name.slice(start).map((_, i) => ({ start, words: name.slice(start, start + i + 1) })),
  );
  const best = spans.reverse().toSorted((a, b) => likeness(b.words, letters) - likeness(a.words, letters))[0];
  if (!best || likeness(best.words, letters) < 0.5) return undefined;
  return name.toSpliced(best.start, best.words.length, ...sharedOut(best.words, letters));
}

/** Letters spelled without a break, cut where the words that were said suggest. */
function sharedOut(words: readonly string[], letters: string): string[] {
  const [first = "", ...rest] = words;
  // Nobody spells accents or hyphens, but one who spells a marked letter means it.
  const said = words.join("").toLowerCase();
  const addsMark = [...letters].some((letter) => letter !== fold(letter) && !said.includes(letter));
  const isSame = lettersOf(words) === lettersOf([letters]) && !addsMark;
  if (isSame) return [...words];
  if (!rest.length || letters.length < 2) return [cased(letters)];
  const costs = Array.from(
    letters.slice(1),
    (_, i) => distance(lettersOf([first]), letters.slice(0, i + 1)) + distance(lettersOf(rest), letters.slice(i + 1)),
  );
  const cut = costs.indexOf(Math.min(...costs)) + 1;
  return [...sharedOut([first], letters.slice(0, cut)), ...sharedOut(rest, letters.slice(cut))];
}

/** Letters that make a frequent first name and surname, as those two words. */
export function asKnownPair({ given, surnames }: NameWords, letters: string): string[] | undefined {
  const plain = fold(letters);
  if (given.has(plain) || surnames.has(plain)) return undefined;
  const cut = [...plain].findLastIndex((_, i) => given.has(plain.slice(0, i)) && surnames.has(plain.slice(i)));
  return cut < 0 ? undefined : [letters.slice(0, cut), letters.slice(cut)].map(cased);
}

/** "Sara, with an H". Undefined where the name lacks the letters and has no place for them. */
export function withHint(names: NameWords, name: readonly string[], hint: Hint, letters: string): string[] | undefined {
  const words = name.map((word) => word.toLowerCase());
  const changed = (index: number, from: string | RegExp, to: string) =>
    name.with(index, cased(words[index]?.replace(from, to) ?? ""));
  if (hint !== "with") {
    const unwanted = hint === "single" ? letters.repeat(2) : letters;
    const index = words.findIndex((word) => word.includes(unwanted));
    return index < 0 ? [...name] : changed(index, unwanted, hint === "single" ? letters : "");
  }
  const isDouble = letters.length === 2 && letters[0] === letters[1];
  const places = isDouble ? [new RegExp(`(?<=.)${letters[0]}`)] : (names.hintPlaces[letters] ?? []);
  if (words.some((word) => word.includes(letters))) return [...name];
  for (const place of places) {
    const index = words.findLastIndex((word) => place.test(word));
    if (index >= 0) return changed(index, place, letters);
  }
  return undefined;
}

/** A correction of one word leaves the others standing: "Sam Reed, sorry, Reid". */
export function corrected({ given }: NameWords, before: readonly string[], after: readonly string[]): string[] {
  const [word, ...more] = after;
  if (!word || more.length || before.length < 2) return [...(word ? after : before)];
  const isGiven = (other: string) => given.has(fold(other));
  const alike = before.findLastIndex((other) => isAlike(other, word));
  return before.with(alike < 0 ? before.findLastIndex((other) => isGiven(other) === isGiven(word)) : alike, word);
}
