import { hasPhrase, phraseAt } from "../grammar/grammar.ts";
import { clauseStart, isBorder } from "../grammar/tokens.ts";
import { isInQuestion, utteranceOf } from "../grammar/utterance.ts";

const HEDGE_REACH = 12;
const LONGEST_LEAD_IN = 6;

/** The word with which a sentence claims that a change was made, if it does. */
export function claimedAction(sentence: string, language: string): string | null {
  const utterance = utteranceOf(sentence, language);
  const { tokens } = utterance;
  const { claimLeadIns, claimWords, claimVerbs, claimTails, claimHedges, notClaims } = utterance.pack.intents;
  const claim = tokens.find(({ raw }, index) => {
    const word = raw.toLowerCase().normalize();
    const needsLeadIn = claimWords.includes(word);
    if ((!needsLeadIn && !claimVerbs.includes(word)) || phraseAt(notClaims, tokens, index)) return false;
    const start = clauseStart(tokens, index, Math.max(0, index - HEDGE_REACH));
    if (hasPhrase(claimHedges, tokens, start, index) || isInQuestion(utterance, index)) return false;
    const leadIns = Array.from({ length: LONGEST_LEAD_IN }, (_, back) =>
      phraseAt(claimLeadIns, tokens, index - 1 - back),
    );
    // "Booked!" and "Booked for Friday" need no subject.
    const standsAlone =
      isBorder(tokens, index) && (isBorder(tokens, index + 1) || phraseAt(claimTails, tokens, index + 1));
    return !needsLeadIn || standsAlone || leadIns.some((leadIn) => leadIn?.end === index);
  });
  return claim?.raw.toLowerCase() ?? null;
}
