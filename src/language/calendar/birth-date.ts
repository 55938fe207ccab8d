import { NOTHING, type Reader, type Reading, SHORT } from "../answers/reading.ts";
import { settle } from "../answers/settle.ts";
import { dayAndMonth, dayOf, isBefore, todayIn } from "../days.ts";
import { scan, skipPhrases } from "../grammar/grammar.ts";
import { digitRunAt } from "../grammar/numerals.ts";
import type { Utterance } from "../grammar/utterance.ts";
import type { Locale } from "../types.ts";
import { LONGER_THAN_A_DATE, merged, only, type Piece, piecesIn } from "./pieces.ts";
import type { When } from "./words.ts";

const OLDEST_YEARS = 130;

export const readBirthDate: Reader = (utterance, _, locale) => {
  const { tokens, pack } = utterance;
  const pieces = piecesIn(utterance, locale, pack.calendar.bareDays, LONGER_THAN_A_DATE);
  const hasDate = pieces.some(({ meaning, bare }) => meaning.month && (meaning.year !== undefined || !bare));
  const reading = hasDate ? birthDateAmong(withLooseYears(utterance, pieces), utterance, locale) : NOTHING;
  // A last "nineteen" or "twenty" is more likely half a year than a whole one.
  const isHalfAYear =
    [19, 20].includes(tokens.at(-1)?.numeral?.value ?? 0) && pieces.every(({ meaning }) => (meaning.year ?? 0) < 100);
  if (reading.values.length || reading.short) return isHalfAYear ? { ...reading, short: true } : reading;
  const run = scan(0, tokens.length, (index) => digitRunAt(tokens, index, pack.numbers)).at(-1);
  const digits = run?.groups.join("") ?? "";
  const values = hasDate ? [] : birthDatesInDigits(digits, locale);
  if (values.length) return { values, end: run?.end };
  const last = pieces.at(-1);
  const lacksYear =
    last?.end === tokens.length && last.meaning.year === undefined && (last.meaning.day ?? last.meaning.month);
  return lacksYear || (!hasDate && run?.end === tokens.length && digits.length < 8) ? SHORT : NOTHING;
};

export const mentionedBirthDate: Reader = (utterance, _, locale) =>
  birthDateAmong(piecesIn(utterance, locale), utterance, locale);

/** Takes the digits soon after a day and month as their year: "the 5th of May, eighty-four", "May 5th 1984, no, 1985". */
function withLooseYears({ tokens, pack }: Utterance, pieces: readonly Piece[]): Piece[] {
  let taken = 0;
  return pieces.flatMap((piece) => {
    const { day, month, year } = piece.meaning;
    if (piece.start < taken) return [];
    if (!day || !month) return [piece];
    const afterCorrection = skipPhrases([pack.talk.corrections], tokens, piece.end);
    const isCorrection = afterCorrection > piece.end;
    const start = isCorrection
      ? afterCorrection
      : piece.end + Number(pack.talk.common.has(tokens[piece.end]?.word ?? ""));
    const run = digitRunAt(tokens, start, pack.numbers);
    const digits = run?.groups.join("") ?? "";
    const isYear = digits.length === 4 || (digits.length === 2 && (!isCorrection || Number(digits) > 31));
    if (!run || !isYear || (year !== undefined && !isCorrection)) return [piece];
    taken = run.end;
    return [{ ...piece, end: run.end, meaning: { day, month, year: Number(digits) } }];
  });
}

function birthDateAmong(pieces: readonly Piece[], utterance: Utterance, locale: Locale): Reading {
  const mentions = pieces
    .map((piece) => ({ ...piece, meaning: only(piece.meaning, ["day", "month", "year"]) }))
    .filter(({ meaning }) => Object.keys(meaning).length);
  return settle(utterance, mentions, {
    valuesOf: (when) => birthDates(when, locale),
    merge: merged,
    amend: (earlier, later) => ({ ...earlier, ...later }),
  });
}

/** Day and month in the region's order, then the year in two digits or four. */
export function birthDatesInDigits(digits: string, locale: Locale): string[] {
  const [, first, second, year] = /^(\d\d)(\d\d)(\d\d|\d{4})$/.exec(digits) ?? [];
  return year ? birthDates({ ...dayAndMonth(Number(first), Number(second), locale), year: Number(year) }, locale) : [];
}

function birthDates({ day, month, year }: When, locale: Locale): string[] {
  if (!day || !month || year === undefined) return [];
  const today = todayIn(locale);
  const century = today.year - (today.year % 100);
  const date = (year < 100 ? [century + year, century - 100 + year] : [year])
    .flatMap((full) => dayOf(full, month, day) ?? [])
    .find((birth) => !isBefore(today, birth) && birth.year >= today.year - OLDEST_YEARS);
  return date ? [String(date)] : [];
}
