import { calendarPieces, phoneIndices } from "../calendar/pieces.ts";
import { indicesOf, type Match, phraseAt, phrasesIn, type Span, scan } from "../grammar/grammar.ts";
import { cardinalAt, isArticle } from "../grammar/numerals.ts";
import { isWritten } from "../grammar/tokens.ts";
import type { Utterance } from "../grammar/utterance.ts";
import type { Reader } from "./reading.ts";
import { settleValues } from "./settle.ts";

export const readNumber: Reader = (utterance, _, locale) => {
  const all = numbersIn(utterance);
  const pieces = calendarPieces(utterance, locale);
  const outside = (spans: readonly Span[], taken = indicesOf(spans)) => all.filter(({ start }) => !taken.has(start));
  const free = outside(pieces);
  // "Around four" and "one twenty" look like times, but a number is what was asked for.
  const plain = pieces.filter(
    ({ meaning, start }) => meaning.day ?? meaning.part ?? utterance.tokens[start + 1]?.gap === ":",
  );
  return settleValues(utterance, free.length ? free : outside(plain));
};

export const mentionedNumber: Reader = (utterance, _, locale) => {
  const { tokens, pack } = utterance;
  const taken = new Set([...indicesOf(calendarPieces(utterance, locale)), ...phoneIndices(utterance, locale)]);
  const afterCue = new Set(phrasesIn(pack.numbers.countCues, tokens).map(({ end }) => end));
  const afterCorrection = new Set(phrasesIn(pack.talk.corrections, tokens).map(({ end }) => end));
  const free = numbersIn(utterance).filter(
    ({ start, end }) => !taken.has(start) && !phraseAt(pack.numbers.measured, tokens, end),
  );
  const isCount = ({ start, end }: Match<number>) => afterCue.has(start) || phraseAt(pack.numbers.counted, tokens, end);
  return settleValues(
    utterance,
    free.some(isCount) ? free.filter((number) => isCount(number) || afterCorrection.has(number.start)) : [],
  );
};

function numbersIn(utterance: Utterance): Match<number>[] {
  const { tokens, pack } = utterance;
  const numbers = scan(0, tokens.length, (start) => {
    const isNoun = [pack.numbers.counted, pack.numbers.measured].some((nouns) => phraseAt(nouns, tokens, start + 1));
    return isArticle(tokens, start, pack.numbers) && !isNoun ? undefined : numberAt(utterance, start);
  });
  // This also drops what is no number at all, such as "1.2.3".
  return numbers.filter(({ meaning }) => Math.abs(meaning) <= Number.MAX_SAFE_INTEGER);
}

function numberAt({ tokens, pack }: Utterance, start: number): Match<number> | undefined {
  const isMinus = pack.numbers.minus.has(tokens[start]?.word ?? "") && !tokens[start]?.idiom;
  let end = start + Number(isMinus);
  let written = isMinus || /(?:^|\s)-$/.test(tokens[start]?.gap ?? "") ? "-" : "";
  for (let numeral = cardinalAt(tokens, end); numeral; numeral = cardinalAt(tokens, end)) {
    written += numeral.digits;
    end = numeral.end;
    const next = tokens[end];
    if (!next || next.pause) break;
    const isMark = /^[.,]$/.test(next.gap) && isWritten(next);
    const isGroup = isMark && next.word.length === 3 && pack.speech.groupMarks.includes(next.gap);
    const isPoint = pack.numbers.point.has(next.word) && cardinalAt(tokens, end + 1);
    if (isPoint || (isMark && !isGroup)) {
      written += ".";
      end += isPoint ? 1 : 0;
    } else if (!isGroup && next.gap !== " ") break;
  }
  return /\d/.test(written) ? { start, end, meaning: Number(written) } : undefined;
}
