import { type Phrases, skipPhrases } from "../grammar/grammar.ts";
import type { Token } from "../grammar/tokens.ts";
import { utteranceOf } from "../grammar/utterance.ts";
import { requestOf } from "./requests.ts";

/** Whether the words only show that the caller is listening. An early transcript may stop inside one of them. */
export function isBackchannel(text: string, language: string): boolean {
  const utterance = utteranceOf(text, language);
  const { tokens, pack } = utterance;
  const { backchannels } = pack.turns;
  if (!tokens.length) return utterance.endsInFiller;
  // "Huh" listens, and "huh?" asks.
  if (text.includes("?") && requestOf(utterance)) return false;
  const wholes = [...(backchannels.words?.keys() ?? []), ...pack.talk.fillers];
  const isFragment = (word: string) =>
    (word.length === 1 || !pack.talk.common.has(word)) &&
    wholes.some((whole) => whole !== word && whole.startsWith(word));
  for (let index = 0; ; index++) {
    index = skipPhrases([backchannels], tokens, index);
    const word = tokens[index]?.word;
    if (word === undefined || isCutShort(backchannels, tokens, index)) return true;
    if (!isFragment(word)) return false;
  }
}

/** Whether the text ends part of the way through a phrase of several words: "that's gr". */
function isCutShort(node: Phrases, tokens: readonly Token[], index: number, depth = 0): boolean {
  const word = tokens[index]?.word;
  if (word === undefined) return true;
  const next = node.words?.get(word);
  if (next) return isCutShort(next, tokens, index + 1, depth + 1);
  return (
    depth > 0 && index === tokens.length - 1 && [...(node.words?.keys() ?? [])].some((whole) => whole.startsWith(word))
  );
}
