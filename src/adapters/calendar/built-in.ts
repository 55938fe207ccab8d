// A diary in Turno's own store.
import type { Bookings, DiaryKey } from "../store/bookings.ts";
import type { Calendar, Span } from "./port.ts";
import { dayAndTimeAt } from "./wall-clock.ts";

export function builtInCalendar(store: Bookings, diary: DiaryKey, timezone: string, now: () => number): Calendar {
  const timing = (span: Span) => ({ ...span, ...dayAndTimeAt(span.startMs, timezone) });
  return {
    busy: (span) => store.listBookings(diary, span),
    get: (id) => store.readBooking(diary, id),
    find: async (phone, startMs) =>
      (await store.listBookings(diary, { startMs })).filter((visit) => visit.phone === phone),
    add: (visit) => store.putBooking(diary, { ...visit, ...timing(visit) }, now()),
    change: (id, span) => store.retimeBooking(diary, id, timing(span)),
    remove: (id) => store.deleteBooking(diary, id),
  };
}
