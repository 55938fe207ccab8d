import { randomUUID } from "node:crypto";
import type { JsonObject } from "../../dialog/script.ts";
import type { Database } from "./tables.ts";

/** In milliseconds since 1970. The end is not part of it. */
export interface Span {
  startMs: number;
  endMs: number;
}

export type Booking = { id: string; day: string; time: string };

export interface BookingRequest extends Span {
  agent: string;
  idempotencyKey: string;
  day: string;
  time: string;
  createdMs: number;
  /** Who it is for, and whatever else the flow passed. */
  details: JsonObject;
}

/** The built-in calendar's queries. Each agent, by name, has a calendar of its own. */
export interface Bookings {
  /** The booked spans that overlap this one. */
  listTaken(agent: string, span: Span): Promise<Span[]>;
  findBooking(agent: string, idempotencyKey: string): Promise<Booking | undefined>;
  /** Atomic, also across processes. Gives the key's earlier booking if it has one, or "taken". */
  addBooking(request: BookingRequest): Promise<Booking | "taken">;
}

export function bookings(db: Database): Bookings {
  return {
    listTaken: (agent, span) => listTaken(db, agent, span),
    findBooking: (agent, idempotencyKey) => findBooking(db, agent, idempotencyKey),
    addBooking: (request) => db.transaction().execute((transaction) => addBooking(transaction, request)),
  };
}

const instant = (ms: number) => new Date(ms).toISOString();

async function listTaken(db: Database, agent: string, { startMs, endMs }: Span): Promise<Span[]> {
  const rows = await db
    .selectFrom("bookings")
    .select(["starts_at", "ends_at"])
    .where("agent", "=", agent)
    .where("ends_at", ">", instant(startMs))
    .where("starts_at", "<", instant(endMs))
    .execute();
  return rows.map((row) => ({ startMs: Date.parse(row.starts_at), endMs: Date.parse(row.ends_at) }));
}

function findBooking(db: Database, agent: string, idempotencyKey: string): Promise<Booking | undefined> {
  return db
    .selectFrom("bookings")
    .select(["id", "day", "time"])
    .where("agent", "=", agent)
    .where("idempotency_key", "=", idempotencyKey)
    .executeTakeFirst();
}

async function addBooking(db: Database, request: BookingRequest): Promise<Booking | "taken"> {
  const { agent, idempotencyKey, day, time } = request;
  // Writing the calendar's row locks it until the commit, so the checks hold even where transactions run side by side.
  await db
    .insertInto("calendars")
    .values({ agent })
    .onConflict((conflict) => conflict.column("agent").doUpdateSet({ agent }))
    .execute();

  const earlier = await findBooking(db, agent, idempotencyKey);
  if (earlier) return earlier;
  if ((await listTaken(db, agent, request)).length > 0) return "taken";

  const booking = { id: randomUUID(), day, time };
  await db
    .insertInto("bookings")
    .values({
      ...booking,
      agent,
      idempotency_key: idempotencyKey,
      starts_at: instant(request.startMs),
      ends_at: instant(request.endMs),
      created_at: instant(request.createdMs),
      details: JSON.stringify(request.details),
    })
    .execute();
  return booking;
}
