import type { Reader, Reading } from "../answers/reading.ts";
import { settle } from "../answers/settle.ts";
import { parseClock } from "../days.ts";
import type { Utterance } from "../grammar/utterance.ts";
import type { Expectation, Locale } from "../types.ts";
import { merged, only, type Piece, piecesAbout, piecesIn } from "./pieces.ts";
import type { DayPart, When } from "./words.ts";

/** Minutes since midnight, from and to. */
type Range = readonly [number, number];

const DAY = 24 * 60;
/** Stands in for opening hours that are not known. */
const WAKING_HOURS: Range = [7 * 60, 22 * 60];

export const readTime: Reader = (utterance, expectation, locale) =>
  timeAmong(piecesIn(utterance, locale, utterance.pack.calendar.bareTimes), utterance, expectation, locale);

export const mentionedTime: Reader = (utterance, expectation, locale) => {
  const pieces = piecesIn(utterance, locale, utterance.pack.calendar.bareTimes).filter(
    // A bare number is a time straight after a part of the day: "tomorrow morning, ten".
    ({ bare, start }, i, all) => !bare || (all[i - 1]?.end === start && all[i - 1]?.meaning.part),
  );
  return pieces.some(({ meaning }) => isWhole(aboutTheTime(meaning)))
    ? timeAmong(pieces, utterance, expectation, locale)
    : { values: [] };
};

const isWhole = (when: When) => (when.hour ?? when.unit) !== undefined;

function aboutTheTime(when: When): When {
  const fields = only(
    when,
    when.unit === "minutes" || when.unit === "hours"
      ? ["count", "unit"]
      : ["hour", "minute", "before", "exact", "part"],
  );
  return fields.hour === undefined ? fields : { minute: 0, ...fields };
}

function timeAmong(pieces: Piece[], utterance: Utterance, expectation: Expectation, locale: Locale): Reading {
  return settle(utterance, piecesAbout(utterance, pieces, aboutTheTime, isWhole), {
    valuesOf: (when) => timesMeant(when, expectation, locale),
    // A part of the day adds nothing to "3 p.m.".
    merge: (earlier, later) =>
      isWhole(earlier) === isWhole(later)
        ? merged(earlier, later)
        : isWhole(later)
          ? { ...earlier, ...later }
          : { ...later, ...earlier },
    amend: (earlier, later) => (isWhole(later) ? { ...only(earlier, ["part"]), ...later } : { ...earlier, ...later }),
  });
}

export function timesMeant(when: When, { options = [] }: Expectation, locale: Locale): string[] {
  const offered = options.flatMap(({ value }) => parseClock(value) ?? []);
  return minutesMeant(when, offered, locale).map((minutes) => {
    const time = (minutes + DAY) % DAY;
    return [Math.floor(time / 60), time % 60].map((part) => String(part).padStart(2, "0")).join(":");
  });
}

function minutesMeant(
  { hour, minute = 0, before, exact, part, count = 0, unit }: When,
  offered: number[],
  locale: Locale,
): number[] {
  if (unit) return [(parseClock(locale.now.slice(11, 16)) ?? 0) + count * (unit === "hours" ? 60 : 1)];
  if (hour === undefined) return part ? offered.filter((time) => distance(time, rangeOf(part)) === 0) : [];
  const time = hour * 60 + (before ? -minute : minute);
  if (exact && (hour > 12 || !part)) return [time];
  const early = (time + DAY) % (DAY / 2);
  const both = [early, early + DAY / 2];
  // The "p.m." of "ten to twelve p.m." is the hour's.
  if (part && !(before && hour === 12 && part[1] === 24)) return nearest(both, [rangeOf(part)]).slice(-1);
  const picked = both.filter((reading) => offered.includes(reading));
  if (picked.length) return picked;
  const open = (locale.openRanges ?? []).map(([from, to]): Range => [parseClock(from) ?? 0, parseClock(to) ?? DAY]);
  if (open.length) return nearest(both, open);
  return nearest(both, offered.length ? [[Math.min(...offered), Math.max(...offered) + 1]] : [WAKING_HOURS]);
}

const rangeOf = ([from, to]: DayPart): Range => [from * 60, to * 60];

/** How many minutes a time lies outside a range, going round the clock. */
function distance(time: number, [from, to]: Range): number {
  const since = (time - from + DAY) % DAY;
  const length = to > from ? to - from : to - from + DAY;
  return since < length ? 0 : Math.min(since - length + 1, DAY - since);
}

function nearest(times: number[], ranges: readonly Range[]): number[] {
  const distances = times.map((time) => Math.min(...ranges.map((range) => distance(time, range))));
  return times.filter((_, i) => distances[i] === Math.min(...distances));
}
