import type { Instant, JsonText } from "./tables.ts";

interface BookingRow {
  id: string;
  agent: string;
  idempotency_key: string;
  /** The local day and time that the caller was told. */
  day: string;
  time: string;
  starts_at: Instant;
  ends_at: Instant;
  created_at: Instant;
  details: JsonText;
}

export interface CalendarTables {
  /** One row for each agent that books, which its bookings lock. */
  calendars: { agent: string };
  bookings: BookingRow;
}
