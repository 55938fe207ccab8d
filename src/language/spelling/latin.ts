import { fold } from "../grammar/tokens.ts";
import type { EmailWords } from "./words.ts";

/** More than this is a list, not an answer to ask about. */
const MOST_SPELLINGS = 4;
const LONGEST_GROUP = 4;

/** The usual ways to write the words, run together, in plain Latin letters. None if there are too many. */
export function inLatin(words: readonly string[], { latin }: EmailWords): string[] {
  let spellings = [""];
  for (const word of words) {
    for (let rest = latin ? `^${word}$` : word; rest; ) {
      const groups = Array.from({ length: LONGEST_GROUP }, (_, i) => rest.slice(0, LONGEST_GROUP - i));
      const group = groups.find((letters) => latin && Object.hasOwn(latin.spellings, letters)) ?? rest.charAt(0);
      const choices = latin?.spellings[group] ?? [fold(group.replace(/[$^]/, ""))];
      spellings = spellings.flatMap((start) => choices.map((choice) => start + choice));
      if (spellings.length > MOST_SPELLINGS) return [];
      rest = rest.slice(group.length);
    }
  }
  return spellings;
}
