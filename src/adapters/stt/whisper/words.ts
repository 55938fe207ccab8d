import type { Expect } from "../../../language/types.ts";
import type { Cursor } from "./decoder.ts";
import { answersPrompt, stylePrompt } from "./prompt.ts";
import { favouring, likeliest, type Reading, readGreedily } from "./search.ts";
import type { Vocabulary } from "./vocabulary.ts";

/** An encoded piece of sound. */
export interface Clip {
  vocabulary: Vocabulary;
  seconds: number;
  /** Reads from the very beginning. */
  read: Cursor["read"];
  /** After the start token, with no prompt. */
  started: Cursor;
}

/** Of the likeliest first word against all descriptions of a sound together. */
const LEAST_SPEECH_ODDS = 0.6;
/** The probability that a first token needs. A prompted reading with less may be only the prompt's echo. */
const LEAST_CONFIDENCE = { loneWord: 0.1, prompted: 1 / 3, promptedInNoise: 1 / 2 };
/** The mean log-probability of a reading that Whisper is sure of. */
const SURE = -0.7;
const MOST_PROMPT_TOKENS = 96;
const MOST_TOKENS_PER_SECOND = 10;

/** What was said, taken to be in this language, or "" for a sound with no words. */
export async function wordsIn(clip: Clip, language: string, expect: Expect, hints: readonly string[]): Promise<string> {
  const { vocabulary } = clip;
  const task = [vocabulary.instruction(language), ...vocabulary.task];
  const free = await clip.started.read(task);
  const confidence = (cursor: Cursor) => Math.exp(likeliest(cursor, vocabulary).logProbability);
  const soundsLikeSpeech = confidence(free) > LEAST_SPEECH_ODDS * noiseProbability(free, vocabulary);
  const readOn = (cursor: Cursor) => readGreedily(cursor, vocabulary, MOST_TOKENS_PER_SECOND * (1 + clip.seconds));

  async function readAfter(prompt: string): Promise<string> {
    if (!prompt) return "";
    const tokens = vocabulary.encode(prompt).slice(0, MOST_PROMPT_TOKENS);
    const cursor = await clip.read([vocabulary.startOfPrompt, ...tokens, vocabulary.start, ...task]);
    if (confidence(cursor) < LEAST_CONFIDENCE[soundsLikeSpeech ? "prompted" : "promptedInNoise"]) return "";
    const words = wordsOf(prompt).map((word) => vocabulary.encode(word));
    return vocabulary.decode((await readOn(favouring(words, cursor))).tokens);
  }

  const styled = await readAfter(stylePrompt(expect, language));
  if (styled) return styled;

  const reading = await readOn(free);
  const text = vocabulary.decode(reading.tokens);
  const wordCount = wordsOf(text).length;
  if (isFluent(reading)) return text;
  if (soundsLikeSpeech && wordCount > 1 && mean(reading.logProbabilities) > SURE) return text;

  // Whisper stumbles on a word or two with no context, so it gets a second try with the likely answers before it.
  const hinted = await readAfter(answersPrompt(expect, hints, language));
  const [word, ...more] = wordsOf(hinted);
  if (word && more.length === 0 && wordCount > 1) {
    // The list tempts it to stop after one answer, and lose the rest of "Yes, but later".
    const tokens = vocabulary.encode(word);
    return vocabulary.decode([...tokens, ...(await readOn(await free.read(tokens))).tokens]);
  }
  if (word) return hinted;
  return soundsLikeSpeech && (wordCount > 1 || (wordCount === 1 && confidence(free) > LEAST_CONFIDENCE.loneWord))
    ? text
    : "";
}

export function wordsOf(text: string): string[] {
  return text.match(/[\p{L}\p{N}]+(?:[':.-][\p{L}\p{N}]+)*/gu) ?? [];
}

/** How likely Whisper is to begin by describing a sound, as in "[coughs]". It tells more than its no-speech token. */
function noiseProbability({ next }: Cursor, { annotations }: Vocabulary): number {
  return [...annotations].reduce((sum, token) => sum + Math.exp(next[token] ?? -Infinity), 0);
}

/** A real sentence after a cough starts in doubt but goes on with confidence. One made up for a noise does not. */
function isFluent({ tokens, logProbabilities }: Reading): boolean {
  return new Set(tokens).size >= 5 && mean(logProbabilities.slice(1)) > SURE;
}

function mean(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}
