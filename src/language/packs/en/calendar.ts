import type { CalendarWords, DayPart, When } from "../../calendar/words.ts";
import { grammar, numbered } from "../../grammar/grammar.ts";

const MORNING: DayPart = [1, 12];
const AFTERNOON: DayPart = [12, 18];
const EVENING: DayPart = [16, 22];
const NIGHT: DayPart = [18, 28];

const AT = "(at|around|by|from|between)";
const SUFFIX = "[{suffix}] [{suffix}]";
const YEAR = "[[of|in] {year}]";
const TO = "(to|till|til|before)";

export const calendar: CalendarWords = {
  weekdays: new Map(
    numbered("monday mon, tuesday tue tues, wednesday wed, thursday thu thur thurs, friday fri, saturday, sunday", 1),
  ),
  months: new Map(
    numbered(
      `january jan, february feb, march mar, april apr, may, june jun, july jul, august aug, september sep sept,
      october oct, november nov, december dec`,
      1,
    ),
  ),
  clockSuffixes: grammar<When>([
    [{ part: [0, 12] }, "am, a m"],
    [{ part: [12, 24] }, "pm, p m"],
    [{ part: [11, 15] }, "noon, midday"],
    [{ part: [23, 25] }, "midnight"],
    [{}, "o'clock, o clock, sharp, ish"],
  ]),
  dayParts: grammar<When>([
    [{ part: MORNING }, "[in the] morning, mornings"],
    [{ part: AFTERNOON }, "[in the] afternoon, afternoons, after (lunch|noon)"],
    [{ part: EVENING }, "[in the] evening, evenings"],
    [{ part: NIGHT }, "[at|in the] night"],
    [{ part: MORNING, daysAhead: 0 }, "this morning"],
    [{ part: AFTERNOON, daysAhead: 0 }, "this afternoon"],
    [{ part: EVENING, daysAhead: 0 }, "this evening"],
    [{ part: NIGHT, daysAhead: 0 }, "tonight"],
  ]),
  evident: grammar<When>([
    [
      {},
      "good (morning|afternoon|evening|night), how are you [doing] (today|tonight|this (morning|afternoon|evening))",
    ],
    [{ daysAhead: 0 }, "today"],
    [{ daysAhead: 1 }, "tomorrow"],
    [{ daysAhead: 2 }, "day after tomorrow"],
    [{ daysAhead: -1 }, "yesterday"],
    [{ daysAhead: -2 }, "day before yesterday"],
    [{ weeksAhead: 0 }, "this week, this {weekday}"],
    [{ weeksAhead: 1 }, "(next|following|coming) week, (next|following) {weekday}"],
    [{ weeksAhead: 2 }, "week after next, {weekday} after next"],
    [{ weeksAhead: -1 }, "last week, last {weekday}"],
    [{ monthsAhead: 0 }, "this month"],
    [{ monthsAhead: 1 }, "next month"],
    [{ unit: "days" }, "in {count} (day|days), {count} (day|days) from [now]"],
    [{ unit: "weeks" }, "in {count} (week|weeks), {count} (week|weeks) from [now]"],
    [{ unit: "months" }, "in {count} (month|months), {count} (month|months) from [now]"],
    [{ unit: "weeks", count: 1 }, "in a week, a week (from [now]|on)"],
    [{ unit: "weeks", count: 2 }, "in a (fortnight|couple of weeks)"],
    [{ unit: "months", count: 1 }, "in a month, a month from [now]"],
    [{ month: 12, day: 24 }, "christmas eve"],
    [{ month: 12, day: 25 }, "christmas [day]"],
    [{ month: 12, day: 31 }, "new year's eve"],
    [{ month: 1, day: 1 }, "new year's [day]"],
    [
      {},
      `{weekday}, {writtenDate}, [the] {day} [day] [of] {month} ${YEAR}, {month} [the] {day} ${YEAR}, (in|of) {month},
      the {nth}, {weekday} {nth} [[of] {month} ${YEAR}], [the] {nth} of the {monthNumber} ${YEAR}`,
    ],
    [{ monthsAhead: 0 }, "[the] {day} of (this|the) month"],
    [{ monthsAhead: 1 }, "[the] {day} [of] next month"],
    [{ hour: 12, exact: true }, "noon, midday"],
    [{ hour: 0, exact: true }, "midnight"],
    [{ unit: "minutes" }, "in {count} minutes"],
    [{ unit: "minutes", count: 30 }, "in half an hour"],
    [{ unit: "hours" }, "in {count} (hour|hours)"],
    [{ unit: "hours", count: 1 }, "in an hour"],
    [{ minute: 15 }, `quarter (past|after) {hour} ${SUFFIX}`],
    [{ minute: 30 }, `half [past] {hour} ${SUFFIX}, the {hour} thirty one`],
    [{ minute: 15, before: true }, `quarter (${TO}|of) {hour} ${SUFFIX}`],
    [{ before: true }, `[at|around] ({fives}|{minutes} minutes) ${TO} {hour} ${SUFFIX}`],
    [
      {},
      `[at|around] {minutes} [minutes] (past|after) {hour} ${SUFFIX}, ${AT} {clock} ${SUFFIX}, {evidentClock} ${SUFFIX},
      {clock} {suffix} [{suffix}], [${AT}] {clock} {part}, {part}`,
    ],
  ]),
  bareDays: grammar<When>([[{}, "{spacedDate}, {day}, {month}, {weekday} the {day}"]]),
  bareTimes: grammar<When>([[{}, "{clock}"]]),
};
