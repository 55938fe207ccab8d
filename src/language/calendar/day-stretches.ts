// The first and last day of a stretch that is named by the calendar: "next week", "early April".
import type { Temporal } from "temporal-polyfill";
import { isBefore } from "../days.ts";
import type { Portion, When } from "./words.ts";

type Day = Temporal.PlainDate;
export type Days = readonly [first: Day, last: Day];

export const SATURDAY = 6;

/** Counted from 1. Portions overlap, as people's ideas of them do. */
const OF_A_WEEK = { early: [1, 3], middle: [2, 4], late: [4, 7] } as const;
const OF_A_MONTH = { early: [1, 10], middle: [10, 20], late: [20, 31] } as const;

export function weekOf(day: Day): Days {
  const monday = day.subtract({ days: day.dayOfWeek - 1 });
  return [monday, monday.add({ days: 6 })];
}

export function daysSpanned(when: When, today: Day): Days | undefined {
  const { weekend, weeksAhead, portion } = when;
  const month = monthMeant(when, today);
  if (month) return portionOf([month, month.with({ day: 31 })], OF_A_MONTH, portion, today);
  if (weeksAhead === undefined && !weekend) return undefined;
  const [monday, sunday] = weekOf(today.add({ weeks: weeksAhead ?? 0 }));
  if (weekend) return [monday.add({ days: SATURDAY - 1 }), sunday];
  return portionOf([monday, sunday], OF_A_WEEK, portion, today);
}

function monthMeant({ month, monthsAhead, year, yearsAhead }: When, today: Day): Day | undefined {
  if (!month) return monthsAhead === undefined ? undefined : today.with({ day: 1 }).add({ months: monthsAhead });
  return today.with({ day: 1, month, year: year ?? today.year + (yearsAhead ?? Number(month < today.month)) });
}

function portionOf(
  [first, last]: Days,
  portions: typeof OF_A_WEEK | typeof OF_A_MONTH,
  portion: Portion | undefined,
  today: Day,
): Days {
  if (!portion) return [first, last];
  // "Later this week" is whatever is left of it, but "later next week" is its end.
  if (portion === "later" && !isBefore(today, first))
    return [isBefore(today, last) ? today.add({ days: 1 }) : last, last];
  const [from, to] = portions[portion === "later" ? "late" : portion];
  const end = first.add({ days: to - 1 });
  return [first.add({ days: from - 1 }), isBefore(last, end) ? last : end];
}
