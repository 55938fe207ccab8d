import type { Cursor } from "./decoder.ts";
import type { Vocabulary } from "./vocabulary.ts";

export interface Reading {
  tokens: number[];
  /** Of each token. */
  logProbabilities: number[];
}

/** More than the 20 tokens of one digit said ten times. */
const loopTokens = 24;

/** Takes the likeliest token at each step. If that runs into a loop, one round of the loop is kept. */
export async function readGreedily(
  start: Cursor,
  { end, annotations }: Pick<Vocabulary, "end" | "annotations">,
  maxTokens: number,
): Promise<Reading> {
  const tokens: number[] = [];
  const logProbabilities: number[] = [];
  for (let cursor = start; ; ) {
    let best = { token: end, logProbability: cursor.next[end] ?? -Infinity };
    for (let token = 0; token < end; token++) {
      const logProbability = cursor.next[token] ?? -Infinity;
      if (logProbability > best.logProbability && !annotations.has(token)) best = { token, logProbability };
    }
    if (best.token === end) return { tokens, logProbabilities };
    tokens.push(best.token);
    logProbabilities.push(best.logProbability);

    const repeated = repeatedTail(tokens);
    if (repeated >= loopTokens || tokens.length >= maxTokens) {
      const kept = tokens.length - repeated;
      return { tokens: tokens.slice(0, kept), logProbabilities: logProbabilities.slice(0, kept) };
    }
    cursor = await cursor.read([best.token]);
  }
}

/** How many tokens at the end only repeat, at least once in full, the phrase before them. */
function repeatedTail(tokens: readonly number[]): number {
  let longest = 0;
  for (let period = 1; period <= tokens.length / 2; period++) {
    let length = 0;
    while (tokens.at(-1 - length) === tokens.at(-1 - length - period)) length++;
    if (length >= period) longest = Math.max(longest, length);
  }
  return longest;
}
