import type { Temporal } from "temporal-polyfill";
import type { Reader, Reading } from "../answers/reading.ts";
import { settle } from "../answers/settle.ts";
import { dayOf, isBefore, parseDay, todayIn } from "../days.ts";
import { phraseAt } from "../grammar/grammar.ts";
import { isBorder } from "../grammar/tokens.ts";
import type { Utterance } from "../grammar/utterance.ts";
import type { Expectation, Locale } from "../types.ts";
import { LONGER_THAN_A_DATE, merged, only, type Piece, piecesAbout, piecesIn } from "./pieces.ts";
import type { When } from "./words.ts";

type Day = Temporal.PlainDate;

/** The longest wait for a 29th of February. */
const MONTHS_SEARCHED = 8 * 12;

export const readDate: Reader = (utterance, expectation, locale) => {
  const pieces = piecesIn(utterance, locale, utterance.pack.calendar.bareDays, LONGER_THAN_A_DATE);
  const reading = dateAmong(pieces, utterance, expectation, locale);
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
    piecesIn(utterance, locale).filter((piece) => !isRank(piece)),
    utterance,
    expectation,
    locale,
  );
};

function dateAmong(pieces: Piece[], utterance: Utterance, { options = [] }: Expectation, locale: Locale): Reading {
  const offered = () => options.flatMap(({ value }) => parseDay(value) ?? []);
  const isWhole = (when: When) => (when.day ?? when.weekday ?? when.daysAhead ?? when.unit) !== undefined;
  return settle(utterance, piecesAbout(utterance, pieces, aboutTheDay, isWhole), {
    valuesOf: (when) => daysMeant(when, todayIn(locale), offered()).map(String),
    merge: merged,
    amend(earlier, later) {
      if (later.day) return later.monthsAhead === undefined ? { ...only(earlier, ["month", "year"]), ...later } : later;
      if (later.month) return { ...only(earlier, ["day"]), ...later };
      if (later.weekday) return { ...only(earlier, ["weeksAhead"]), ...later };
      return later.weeksAhead === undefined ? later : { ...only(earlier, ["weekday"]), ...later };
    },
  });
}

function aboutTheDay(when: When): When {
  const day = only(when, ["weekday", "day", "month", "year", "daysAhead", "weeksAhead", "monthsAhead"]);
  return when.unit === "minutes" || when.unit === "hours" || !when.unit
    ? day
    : { ...day, ...only(when, ["count", "unit"]) };
}

/** One day, or two when the weekday and the rest disagree. */
export function daysMeant(when: When, today: Day, offered: readonly Day[] = []): Day[] {
  const { weekday, day, month, daysAhead, count = 0, unit } = when;
  if (Object.keys(when).every((field) => ["weekday", "day", "month"].includes(field))) {
    const fitting = offered.filter(
      (date) =>
        (weekday ?? date.dayOfWeek) === date.dayOfWeek &&
        (day ?? date.day) === date.day &&
        (month ?? date.month) === date.month,
    );
    if (fitting.length) return fitting;
  }
  const shifted = (date: Day) => (unit ? date.add({ [unit]: count }) : date);
  const relative = daysAhead === undefined ? undefined : shifted(today.add({ days: daysAhead }));
  const named = day ? numberedDay(when, day, today) : relative;
  if (!named) {
    if (day || month || when.monthsAhead) return [];
    if (!weekday) return unit ? [shifted(today)] : [];
    return [shifted(weekdayMeant(weekday, when.weeksAhead, today))];
  }
  if (relative && !relative.equals(named)) return [relative, named];
  if (!weekday || weekday === named.dayOfWeek) return [named];
  const nearest = named.add({ days: ((weekday - named.dayOfWeek + 10) % 7) - 3 });
  const other = isBefore(nearest, today) && !isBefore(named, today) ? nearest.add({ weeks: 1 }) : nearest;
  return isBefore(other, named) ? [other, named] : [named, other];
}

/** The first such day from today on. */
function numberedDay({ month, year, monthsAhead }: When, day: number, today: Day): Day | undefined {
  if (month && year !== undefined) return dayOf(year < 100 ? 2000 + year : year, month, day);
  for (let ahead = monthsAhead ?? 0; ahead <= (monthsAhead ?? MONTHS_SEARCHED); ahead++) {
    const months = today.month - 1 + ahead;
    if (month && month !== (months % 12) + 1) continue;
    const date = dayOf(today.year + Math.floor(months / 12), (months % 12) + 1, day);
    if (date && (monthsAhead !== undefined || !isBefore(date, today))) return date;
  }
  return undefined;
}

/** Weeks start on Monday. A weekday alone is never today, and "this Monday" is never past. */
function weekdayMeant(weekday: number, weeksAhead: number | undefined, today: Day): Day {
  const days = weekday - today.dayOfWeek;
  if (weeksAhead) return today.add({ days: days + 7 * weeksAhead });
  return today.add({ days: (days + 7) % 7 || (weeksAhead === 0 ? 0 : 7) });
}
