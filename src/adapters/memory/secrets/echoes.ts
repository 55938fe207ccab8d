// A secret that was named once may be said again with no name: "Done, I used sunflower."
import { sentencesOf } from "./sentences.ts";
import type { Span } from "./span.ts";

/** Shorter words are too common to take for an echo. */
const SHORTEST = 4;
/** A value runs to the end of its sentence, so only its first words are likely to be the secret. */
const MOST_WORDS = 8;

/** Where `text` repeats the start of one of `secrets`, whatever its case, spaces and punctuation. */
export function echoesOf(secrets: readonly string[], text: string): Span[] {
  const starts = new Set<string>();
  for (const secret of secrets) {
    let start = "";
    for (const { plain } of sentencesOf(secret).flat().slice(0, MOST_WORDS)) {
      start += plain;
      if (start.length >= SHORTEST) starts.add(start);
    }
  }
  if (starts.size === 0) return [];

  const words = sentencesOf(text)
    .flat()
    .filter(({ plain }) => plain);
  const spans: Span[] = [];
  for (const [at, { start }] of words.entries()) {
    let said = "";
    for (const { plain, end } of words.slice(at, at + MOST_WORDS)) {
      said += plain;
      if (starts.has(said)) spans.push([start, end]);
    }
  }
  return spans;
}
