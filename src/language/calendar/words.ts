// What a pack supplies for days and times.
import type { Grammar, Numbered } from "../grammar/grammar.ts";

/** Hours of the day, from and to; past 24 for the small hours. */
export type DayPart = readonly [number, number];

/** What a phrase says about a day or a time. Slots fill some fields and the rule supplies the others. */
export interface When {
  /** 1 is Monday. */
  weekday?: number;
  day?: number;
  month?: number;
  year?: number;
  daysAhead?: number;
  weeksAhead?: number;
  monthsAhead?: number;
  /** A stretch of time from now, or from the day named next to it. */
  count?: number;
  unit?: "minutes" | "hours" | "days" | "weeks" | "months";
  hour?: number;
  minute?: number;
  /** The minutes come before the hour: "ten to five". */
  before?: boolean;
  /** On the 24-hour clock. */
  exact?: boolean;
  part?: DayPart;
}

/** The slots that rules may use are in slots.ts. */
export interface CalendarWords {
  weekdays: Numbered;
  months: Numbered;
  /** Only after an hour: "p.m.", "o'clock". */
  clockSuffixes: Grammar<When>;
  dayParts: Grammar<When>;
  /** Plainly a day or a time, whatever was asked. */
  evident: Grammar<When>;
  /** A day or a time only when one was asked for. */
  bareDays: Grammar<When>;
  bareTimes: Grammar<When>;
}
