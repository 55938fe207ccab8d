// What the agent said, and what it only meant to say.
import type { Span, SpokenSentence } from "../../insight/views/timeline.ts";

/** Words that never sounded have no length, so they get about the room that they would have taken. */
const MS_PER_CHARACTER = 65;

export const heardPart = ({ text, heardChars }: SpokenSentence) => text.slice(0, heardChars);
export const unheardPart = ({ text, heardChars }: SpokenSentence) => text.slice(heardChars).trim();

interface PlacedSentence extends SpokenSentence {
  /** When it began to sound, or the earliest that it could have. */
  atMs: number;
}

/** In the order of the call. A filler that was made ready and never needed is left out. */
export function placeSentences(sentences: SpokenSentence[]): PlacedSentence[] {
  let silentMs = 0;
  return sentences
    .filter(({ isFiller, sounded }) => sounded || !isFiller)
    .map((sentence) => {
      const atMs = sentence.sounded?.fromMs ?? Math.max(sentence.preparedMs, silentMs);
      silentMs = Math.max(silentMs, sentence.sounded?.toMs ?? 0);
      return { ...sentence, atMs };
    })
    .sort((one, other) => one.atMs - other.atMs);
}

/** Sentences that were dropped together make one run. */
export function unheardRuns(sentences: PlacedSentence[]): (Span & { text: string })[] {
  const runs: (Span & { text: string })[] = [];
  for (const sentence of sentences) {
    const text = unheardPart(sentence);
    if (!text) continue;
    const fromMs = sentence.sounded?.toMs ?? sentence.atMs;
    const lengthMs = Math.max(text.length, 12) * MS_PER_CHARACTER;
    const last = runs.at(-1);
    if (last && fromMs - last.fromMs < 500) {
      last.text += ` ${text}`;
      last.toMs += lengthMs;
    } else {
      if (last) last.toMs = Math.min(last.toMs, fromMs);
      runs.push({ fromMs, toMs: fromMs + lengthMs, text });
    }
  }
  return runs;
}
