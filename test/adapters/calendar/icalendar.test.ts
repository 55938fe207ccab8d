import { expect, it } from "vitest";
import { readBusy } from "../../../src/adapters/calendar/icalendar.ts";

const MARCH_12 = { startMs: Date.parse("2026-03-12T04:00Z"), endMs: Date.parse("2026-03-13T04:00Z") };
const OWN_ZONE =
  "BEGIN:VTIMEZONE TZID:Own BEGIN:STANDARD DTSTART:19700101T000000 TZOFFSETFROM:+0100 TZOFFSETTO:+0100 END:STANDARD END:VTIMEZONE";

it.each([
  ["a zone that the file defines", "DTSTART;TZID=Own:20260312T090000", "08:00"],
  ["a zone that it only names", "DTSTART;TZID=America/Chicago:20260101T090000 RRULE:FREQ=WEEKLY", "14:00"],
  ["no zone", "DTSTART:20200101T090000 RRULE:FREQ=DAILY", "13:00"],
  ["an extra date", "DTSTART:20260101T090000Z RDATE:20260312T100000Z", "10:00"],
  ["an extra period", "DTSTART:20260101T090000Z RDATE;VALUE=PERIOD:20260312T100000Z/PT1H", "10:00"],
])("places an event with %s", (_, lines, utc) => {
  const file = `BEGIN:VCALENDAR ${OWN_ZONE} BEGIN:VEVENT UID:a ${lines} DURATION:PT1H END:VEVENT END:VCALENDAR`;
  const startMs = Date.parse(`2026-03-12T${utc}Z`);
  expect(readBusy(file.replaceAll(" ", "\r\n"), MARCH_12, "America/New_York")).toEqual([
    { startMs, endMs: startMs + 3_600_000 },
  ]);
});
