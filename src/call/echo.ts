// Telling the agent's own words, come back down the line, from the caller's.
import { wordsOf } from "../language/index.ts";

/** On a line that has shown no echo, only this many words in a row are taken for one: callers repeat what they hear. */
const SURE_RUN = 5;

interface Evidence {
  /** The sound began as an echo would. */
  mayBeEcho: boolean;
  /** Even one matching word may be an echo: the line is known to have one, or the sound is still going on. */
  oneWordCounts: boolean;
}

/** `transcript` without the runs of words that repeat `played`, in order. */
export function withoutEcho(transcript: string, played: string, { mayBeEcho, oneWordCounts }: Evidence): string {
  const tokens = transcript.split(/\s+/).map((text) => ({ text, key: wordsOf(text).join("") }));
  const heard = tokens.filter(({ key }) => key);
  const reference = played.split(/\s+/).map((text) => wordsOf(text).join(""));
  const remainder = (shortestRun: number) => {
    const kept: string[] = [];
    for (let index = 0, from = 0; index < heard.length; ) {
      const { start, length } = longestRun(heard.slice(index, index + reference.length), reference, from);
      if (length >= shortestRun) from = start + length;
      else kept.push(heard[index]?.text ?? "");
      index += length >= shortestRun ? length : 1;
    }
    return kept.join(" ");
  };
  if (!mayBeEcho) return remainder(SURE_RUN) ? transcript : "";
  // A stray "and" in the caller's own sentence must survive, so single words go only when nothing else is there.
  if ((oneWordCounts || heard.length > 1) && !remainder(1)) return "";
  return remainder(2);
}

function longestRun(heard: readonly { key: string }[], reference: readonly string[], from: number) {
  let best = { start: from, length: 0 };
  for (let start = from; start < reference.length; start++) {
    let length = 0;
    while (length < heard.length && heard[length]?.key === reference[start + length]) length++;
    if (length > best.length) best = { start, length };
  }
  return best;
}
