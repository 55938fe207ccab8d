import type { Reader, Reading } from "../answers/reading.ts";
import { settle } from "../answers/settle.ts";
import { parseDay, todayIn } from "../days.ts";
import { phraseAt } from "../grammar/grammar.ts";
import { isBorder } from "../grammar/tokens.ts";
import type { Utterance } from "../grammar/utterance.ts";
import type { Expectation, Locale } from "../types.ts";
import { daysMeant } from "./days-meant.ts";
import {
  dayReadings,
  evidentPieces,
  LONGER_THAN_A_DATE,
  mendedDay,
  merged,
  only,
  type Piece,
  piecesAbout,
  piecesIn,
} from "./pieces.ts";
import type { When } from "./words.ts";

const DAY_FIELDS = [
  ...(["weekday", "weekend", "nth", "day", "orDay", "month", "year", "fromCurrent"] as const),
  ...(["daysAhead", "weeksAhead", "monthsAhead", "yearsAhead"] as const),
];

export const readDate: Reader = (utterance, expectation, locale) => {
  const pieces = piecesIn(utterance, locale, utterance.pack.calendar.bareDays, LONGER_THAN_A_DATE);
  const reading = dateAmong(pieces, utterance, expectation, locale);
  // "In the morning" says when, but not which day.
  if (pieces.length && pieces.every(({ meaning }) => Object.keys(meaning).join() === "part"))
    return { values: [], vague: true };
  const last = pieces.at(-1);
  const endsOnMonth = last?.end === utterance.tokens.length && last.meaning.month !== undefined && !last.meaning.day;
  return endsOnMonth && !reading.values.length && !utterance.tail.includes("?") ? { ...reading, short: true } : reading;
};

export const mentionedDate: Reader = (utterance, expectation, locale) => {
  const { tokens, pack } = utterance;
  // "The first visit".
  const isRank = ({ meaning, end }: Piece) =>
    Object.keys(meaning).join() === "day" &&
    !isBorder(tokens, end) &&
    (!pack.talk.common.has(tokens[end]?.word ?? "") || phraseAt(pack.replies.pickNouns, tokens, end));
  return dateAmong(
    evidentPieces(utterance, locale).filter((piece) => !isRank(piece)),
    utterance,
    expectation,
    locale,
  );
};

function dateAmong(pieces: Piece[], utterance: Utterance, expectation: Expectation, locale: Locale): Reading {
  const { options = [], current } = expectation;
  const offered = () => options.flatMap(({ value }) => parseDay(value) ?? []);
  return settle(utterance, withoutHistory(piecesAbout(utterance, pieces, aboutTheDay, isWhole)), {
    valuesOf(when) {
      const from = isAboutCurrent(when) ? parseDay(current) : todayIn(locale);
      return from ? dayReadings(when).flatMap((each) => daysMeant(each, from, offered()).map(String)) : [];
    },
    isVague,
    merge: merged,
    amend(earlier, said) {
      const later = mendedDay(utterance, earlier, said);
      if (later.day) return later.monthsAhead === undefined ? { ...only(earlier, ["month", "year"]), ...later } : later;
      if (later.month) return { ...only(earlier, ["day", "orDay"]), ...later };
      if (later.weekday) return { ...only(earlier, ["weeksAhead"]), ...later };
      return later.weeksAhead === undefined ? later : { ...only(earlier, ["weekday"]), ...later };
    },
  });
}

const isWhole = (when: When) => (when.day ?? when.weekday ?? when.daysAhead ?? when.unit) !== undefined;

/** A stretch of days to come. */
function isVague(when: When): boolean {
  const { bound, day, nth, month, monthsAhead, weeksAhead = 0 } = when;
  return (
    bound !== undefined || (weeksAhead >= 0 && (!isWhole(when) || (!day && !nth && Boolean(month ?? monthsAhead))))
  );
}

/** "The day after", with no day named for it to follow. */
const isAboutCurrent = (when: When) => when.fromCurrent && (when.day ?? when.weekday ?? when.daysAhead) === undefined;

/** In "I called yesterday about Friday" the past is no part of the answer. */
function withoutHistory(pieces: Piece[]): Piece[] {
  const isPast = ({ meaning: { daysAhead = 0, weeksAhead = 0, weekday, ago, fromCurrent } }: Piece) =>
    !fromCurrent && (daysAhead < 0 || ago || (weeksAhead < 0 && weekday));
  const standsApart = ({ start, end }: Piece, i: number) =>
    pieces[i - 1]?.end !== start && pieces[i + 1]?.start !== end;
  const kept = pieces.filter((piece, i) => !(isPast(piece) && standsApart(piece, i)));
  return kept.some(({ meaning }) => isWhole(meaning)) ? kept : pieces;
}

function aboutTheDay(when: When): When {
  const isSpan = when.unit !== undefined && when.unit !== "minutes" && when.unit !== "hours";
  const day = only(when, isSpan ? [...DAY_FIELDS, "count", "unit", "ago", "shifts"] : DAY_FIELDS);
  return when.bound && when.hour === undefined ? { ...day, bound: when.bound } : day;
}
