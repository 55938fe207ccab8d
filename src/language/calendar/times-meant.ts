// From what was said about a time to the 24-hour clock.
import { parseClock } from "../days.ts";
import type { Expectation, Locale } from "../types.ts";
import type { DayPart, When } from "./words.ts";

/** Minutes since midnight, from and to. It may run past midnight. */
type Stretch = readonly [number, number];

const DAY = 24 * 60;
/** Stands in for opening hours that are not known. */
const WAKING_HOURS: Stretch = [7 * 60, 21 * 60];

/** "Afternoon" or "after three", which mean whichever offered times lie in them. */
export const isStretch = (when: When) => when.bound !== undefined || (when.hour ?? when.unit) === undefined;

export function timesMeant(when: When, { options = [] }: Expectation, locale: Locale): string[] {
  const offered = options.flatMap(({ value }) => parseClock(value) ?? []);
  const times = isStretch(when)
    ? offered.filter((time) => distanceFrom(stretchMeant(when, locale), time) === 0)
    : minutesMeant(when, offered, locale);
  return times.map((minutes) => {
    const time = ((minutes % DAY) + DAY) % DAY;
    return [Math.floor(time / 60), time % 60].map((part) => String(part).padStart(2, "0")).join(":");
  });
}

/** Where a bound could be in either half of the day, the wider stretch is taken. */
function stretchMeant(when: When, locale: Locale): Stretch {
  const { bound, until, lasts, part = [0, 24] } = when;
  if (!bound) return stretchOf(part);
  const times = minutesMeant(when, [], locale);
  if (bound === "before") return [0, Math.max(...times)];
  if (lasts) return [Math.min(...times), Math.min(...times) + lasts];
  return [Math.min(...times), until ? Math.max(...minutesMeant(until, [], locale)) + 1 : DAY];
}

function minutesMeant(when: When, offered: number[], locale: Locale): number[] {
  const { hour = 0, minute = 0, before, exact, part, count = 0, unit, ago } = when;
  if (unit) return [(parseClock(locale.now.slice(11, 16)) ?? 0) + (ago ? -count : count) * (unit === "hours" ? 60 : 1)];
  const time = hour * 60 + (before ? -minute : minute);
  const isSettled = exact && (hour > 12 || !part);
  const early = (time + DAY) % (DAY / 2);
  const both = isSettled ? [time] : [early, early + DAY / 2];
  const [inHour, ...others] = offered.filter((each) => both.includes(each - (each % 60)));
  if (when.loose && !part && inHour !== undefined && !others.length) return [inHour];
  if (isSettled) return both;
  // The "p.m." of "ten to twelve p.m." is the hour's.
  if (part && !(before && hour === 12 && part[0] === 12)) return nearest(both, [stretchOf(part)]).slice(-1);
  const picked = both.filter((reading) => offered.includes(reading));
  if (picked.length) return picked;
  const open = (locale.openRanges ?? []).map(([from, to]): Stretch => [parseClock(from) ?? 0, parseClock(to) ?? DAY]);
  if (open.length) return nearest(both, open);
  return nearest(both, offered.length ? [[Math.min(...offered), Math.max(...offered) + 1]] : [WAKING_HOURS]);
}

const stretchOf = ([from, to]: DayPart): Stretch => [from * 60, to * 60];

/** How many minutes a time lies outside a stretch, going round the clock. */
function distanceFrom([from, to]: Stretch, time: number): number {
  const since = (time - from + 2 * DAY) % DAY;
  const length = to > from ? to - from : to - from + DAY;
  return since < length ? 0 : Math.min(since - length + 1, DAY - since);
}

function nearest(times: number[], stretches: readonly Stretch[]): number[] {
  const distances = times.map((time) => Math.min(...stretches.map((stretch) => distanceFrom(stretch, time))));
  return times.filter((_, i) => distances[i] === Math.min(...distances));
}
