// Gives each of an agent's diaries its provider. An SDK is loaded only if a diary names it.
import type { DiarySetup } from "../../agent/calendar.ts";
import type { Agent } from "../../agent/definition.ts";
import type { Bookings } from "../store/bookings.ts";
import { builtInCalendar } from "./built-in.ts";
import type { Timetable } from "./opening.ts";
import type { Calendar } from "./port.ts";

export interface Diary extends Timetable {
  /** Empty for the only diary of an agent that lists none. */
  name: string;
  calendar: Calendar;
}

export function openDiaries({ script, calendar }: Agent, store: Bookings, now: () => number): Promise<Diary[]> {
  const setups: readonly DiarySetup[] = calendar.diaries ?? [{ name: "" }];
  return Promise.all(
    setups.map(async ({ name, hours = script.hours, timezone = script.timezone, holidays, caldav, google }, index) => {
      const open = async () => {
        if (caldav) return (await import("./caldav.ts")).calDavCalendar(caldav, timezone);
        if (google) return (await import("./google.ts")).googleCalendar(google, timezone);
        return builtInCalendar(store, { agent: script.name, diary: name, isFirst: index === 0 }, timezone, now);
      };
      return { name, hours, timezone, holidays, calendar: await open() };
    }),
  );
}
