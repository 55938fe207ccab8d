import { skipPhrases } from "../grammar/grammar.ts";
import { utteranceOf } from "../grammar/utterance.ts";

/** Whether the words only show that the caller is listening. An early transcript may stop inside one of them. */
export function isBackchannel(text: string, language: string): boolean {
  const { tokens, pack, endsInFiller } = utteranceOf(text, language);
  const { common } = pack.talk;
  const { backchannels } = pack.turns;
  if (!tokens.length) return endsInFiller;
  const isCutShort = (word: string) =>
    (word.length === 1 || !common.has(word) || backchannels.words?.has(word)) &&
    [...(backchannels.words?.keys() ?? []), ...pack.talk.fillers].some((whole) => whole.startsWith(word));
  for (
    let index = skipPhrases([backchannels], tokens);
    index < tokens.length;
    index = skipPhrases([backchannels], tokens, index + 1)
  ) {
    if (!isCutShort(tokens[index]?.word ?? "")) return false;
  }
  return true;
}
