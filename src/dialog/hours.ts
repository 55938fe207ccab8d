import { Temporal } from "temporal-polyfill";
import { memoized } from "../language/index.ts";
import type { Hours } from "./script.ts";

type Ranges = Hours[string];

const WEEKDAYS = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"];

const weekdayOf = memoized((day: string) => WEEKDAYS[Temporal.PlainDate.from(day).dayOfWeek - 1] ?? "", String);

/** When the business is open on a day (`YYYY-MM-DD`). One that states no hours never closes. */
export function openRangesOn(hours: Hours | undefined, day: string): Ranges {
  return hours?.[day.slice(5)] ?? hours?.[day] ?? usualRangesOn(hours, day);
}

/** The same, were it no holiday. */
export function usualRangesOn(hours: Hours | undefined, day: string): Ranges {
  return hours ? (hours[weekdayOf(day)] ?? []) : [["00:00", "24:00"]];
}

/** Every range of an ordinary week. */
export function weeklyRanges(hours: Hours): Ranges {
  return WEEKDAYS.flatMap((weekday) => hours[weekday] ?? []);
}

/** `now` is the business's local `YYYY-MM-DDTHH:MM`. */
export function isOpen(hours: Hours | undefined, now: string): boolean {
  const time = now.slice(11, 16);
  return openRangesOn(hours, now.slice(0, 10)).some(([from, to]) => from <= time && time < to);
}
