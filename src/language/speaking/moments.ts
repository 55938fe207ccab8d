// Dates and times.
import type { Temporal } from "temporal-polyfill";
import { dayAndMonth, dayOf, parseDay } from "../days.ts";
import { phraseAt } from "../grammar/grammar.ts";
import { tokensOf, wordsOf } from "../grammar/tokens.ts";
import type { Pack } from "../pack.ts";
import type { Locale } from "../types.ts";
import { pattern } from "./place.ts";
import type { Place, Rewrite } from "./speech.ts";

const YEAR = 10_000;
const A_LEAP_YEAR = 2000;
/** A year written with two digits is at most this far ahead. */
const YEARS_AHEAD = 10;

export function sayDate(date: Temporal.PlainDate, locale: Locale, { speech, calendar }: Pack, place: Place): string {
  // Days as YYYYMMDD, which compare as numbers.
  const ahead = date.year * YEAR + date.month * 100 + date.day - Number(locale.now.slice(0, 10).replaceAll("-", ""));
  const isComing = ahead >= 0 && ahead < YEAR;
  // Nobody wants to hear the weekday of their birth, or a weekday twice.
  const isLongAgo = ahead < -YEAR;
  const hasWeekday = /\p{L},? $/u.test(place.before) && calendar.weekdays.has(wordsOf(place.before).at(-1) ?? "");
  const { year, month, day, dayOfWeek } = date;
  return speech.date(
    { month, day, year: isComing ? undefined : year, dayOfWeek: isLongAgo || hasWeekday ? undefined : dayOfWeek },
    place,
  );
}

/** In the region's order, unless only the other one makes a date. */
function writtenDay(first: string, second: string, year: number | undefined, locale: Locale) {
  const { day, month } = dayAndMonth(Number(first), Number(second), locale);
  const date = dayOf(year ?? A_LEAP_YEAR, month, day) ?? dayOf(year ?? A_LEAP_YEAR, day, month);
  return date && { year, month: date.month, day: date.day };
}

function fullYear(digits: string, { now }: Locale): number {
  if (digits.length === 4) return Number(digits);
  const year = 2000 + Number(digits);
  return year > Number(now.slice(0, 4)) + YEARS_AHEAD ? year - 100 : year;
}

export function dates(pack: Pack, locale: Locale): Rewrite[] {
  const { speech } = pack;
  return [
    [
      pattern`\<(\d{4}-\d\d-\d\d)(?:T(\d\d:\d\d)(?::\d\d(?:\.\d{1,9})?)?(?:Z|[+-]\d\d:\d\d)?)?\>`,
      ([, iso, time], place) => {
        const date = parseDay(iso);
        return date && sayDate(date, locale, pack, place) + (time ? `, ${time}` : "");
      },
    ],
    [
      // With hyphens a short year would be a phone number's last pair.
      pattern`(?<!\d[./-])\<(\d\d?)([./-])(\d\d?)\2((?:19|20)\d\d|(?<!-)\d\d)(?![./-]?\d)(?:${speech.yearSuffix})?`,
      ([, first = "", , second = "", year = ""], place) => {
        const day = writtenDay(first, second, fullYear(year, locale), locale);
        return day && speech.date(day, place);
      },
    ],
    [
      pattern`(?<!\d[./-])\<(\d\d?)/(\d\d?)\>(?![./-]\d)`,
      ([written, first = "", second = ""], place) => {
        const isDate = /\b0\d/.test(written) || speech.dateCue.test(place.before);
        const day = isDate ? writtenDay(first, second, undefined, locale) : undefined;
        return day && speech.date(day, place);
      },
    ],
  ];
}

/** "a.m.", "PM" or "p. m.", with its first letter captured. */
export const HALF_OF_DAY = String.raw` ?([AaPp])(?:\. ?[Mm]\>\.?|[Mm]\>)`;

export const times = ({ speech, calendar }: Pack): Rewrite => [
  pattern`(?<!\d[:.,])\<([01]?\d|2[0-4])(?=:[0-5]\d| ?[AaPp])(?::([0-5]\d)(?::00)?)?(?!:?\d)(?:${HALF_OF_DAY})?(?:${speech.timeSuffix})?`,
  ([, hours = "", minutes, half], place) => {
    if (!minutes && !half) return undefined;
    const isTwelveHour = half !== undefined && Number(hours) <= 12;
    const hour = isTwelveHour ? (Number(hours) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hours);
    const hasDayPart = /^ \p{L}/u.test(place.after) && phraseAt(calendar.dayParts, tokensOf(place.after), 0);
    // The far end of "9:00 to 17:00" shows which clock this is.
    const opensLongRange = /^ \p{L}+ (?:\p{L}+ )?(?:1[3-9]|2\d):\d/u.test(place.after);
    const exact = isTwelveHour || hour > 12 || hours.startsWith("0") || opensLongRange;
    return speech.time(hour % 24, Number(minutes ?? 0), exact && !hasDayPart, place);
  },
];
