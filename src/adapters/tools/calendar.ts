// The built-in calendar: one visit at a time, within the agent's opening hours, kept in the store.
import { randomUUID } from "node:crypto";
import { Temporal } from "temporal-polyfill";
import type { Agent } from "../../agent/definition.ts";
import { openRangesOn } from "../../dialog/hours.ts";
import type { Json } from "../../dialog/script.ts";
import type { ToolCall } from "../../dialog/work.ts";
import type { Clock, ToolRunner } from "../../runtime/ports.ts";
import type { Bookings, Span } from "../store/bookings.ts";

const MINUTE_MS = 60_000;
const ARGUMENT_LIMIT = 10_000;

class Refusal extends Error {
  readonly status: 400 | 409;

  constructor(status: 400 | 409, message: string) {
    super(message);
    this.status = status;
  }
}

export function calendarTool(
  action: "free_times" | "book",
  agent: Agent,
  store: Bookings,
  clock: Pick<Clock, "now">,
): ToolRunner {
  const run = action === "book" ? book : freeTimes;
  return async (call) => {
    try {
      return { status: "done", value: await run(call, agent, store, clock.now()) };
    } catch (error) {
      const { message } = error as Error;
      if (error instanceof Refusal) return { status: "failed", error: { status: error.status, message } };
      // The store may have failed after its commit, or before it could say that an earlier try had booked.
      return { status: action === "book" ? "unknown" : "failed", error: { status: 500, message } };
    }
  };
}

async function freeTimes({ args }: ToolCall, agent: Agent, store: Bookings, nowMs: number): Promise<Json> {
  const day = readDay(args.day);
  const visitAt = visitsOn(agent, day);
  const visits = startTimes(agent, day).flatMap((time) => {
    const span = visitAt(time);
    return span && span.startMs >= nowMs ? [{ time, ...span }] : [];
  });
  const [first, last] = [visits[0], visits.at(-1)];
  const taken =
    first && last ? await store.listTaken(agent.script.name, { startMs: first.startMs, endMs: last.endMs }) : [];
  const times = visits
    .filter((visit) => !taken.some(({ startMs, endMs }) => startMs < visit.endMs && visit.startMs < endMs))
    .map(({ time }) => time);
  const spread = [0, Math.floor(times.length / 2), times.length - 1];
  return { day, times, suggested: times.filter((_, index) => spread.includes(index)) };
}

async function book(call: ToolCall, agent: Agent, store: Bookings, nowMs: number): Promise<Json> {
  const { args, idempotencyKey = randomUUID() } = call;
  const { day: givenDay, time: givenTime, ...details } = args;
  const day = readDay(givenDay);
  const time = readTime(givenTime);
  for (const [name, value] of Object.entries(details)) checkDetail(name, value);

  // First, so that a retry gets its booking even once the time has passed or the hours have changed.
  const earlier = await store.findBooking(agent.script.name, idempotencyKey);
  if (earlier) return earlier;

  const span = visitsOn(agent, day)(time);
  if (!span) throw new Refusal(409, `A visit on ${day} at ${time} does not fit in the opening hours.`);
  if (span.startMs < nowMs) throw new Refusal(409, `${day} at ${time} has passed.`);
  const request = { agent: agent.script.name, idempotencyKey, day, time, ...span, createdMs: nowMs, details };
  const booking = await store.addBooking(request);
  if (booking === "taken") throw new Refusal(409, `${day} at ${time} is taken.`);
  return booking;
}

/** One visit after another from each opening, by the wall clock. */
function startTimes({ script, calendar }: Agent, day: string): string[] {
  const times = new Set<string>();
  for (const [from, to] of openRangesOn(script.hours, day)) {
    for (let minute = minuteOf(from); minute < minuteOf(to); minute += calendar.visitMinutes) times.add(timeOf(minute));
  }
  return [...times].sort();
}

/** For a time on this day: when a visit would really begin and end, or nothing if it does not fit in the hours. */
function visitsOn({ script, calendar }: Agent, day: string): (time: string) => Span | undefined {
  const ranges = openRangesOn(script.hours, day);
  const { instantAt, minuteAt } = wallClock(day, script.timezone);
  return (time) => {
    const startMs = instantAt(minuteOf(time));
    if (startMs === undefined) return undefined;
    const endMs = startMs + calendar.visitMinutes * MINUTE_MS;
    const lastMinute = minuteAt(endMs - MINUTE_MS);
    const fits = ranges.some(([from, to]) => from <= time && time < to && lastMinute < minuteOf(to));
    return fits ? { startMs, endMs } : undefined;
  };
}

/** Converts between instants and a day's minutes. It asks Temporal once, as asking for every visit would hold up audio. */
function wallClock(day: string, timezone: string) {
  const midnightMs = Date.parse(day);
  const eve = Temporal.Instant.fromEpochMilliseconds(midnightMs).subtract({ hours: 24 }).toZonedDateTimeISO(timezone);
  const change = eve.getTimeZoneTransition("next") ?? eve;
  const [beforeMs, afterMs] = [eve.offsetNanoseconds / 1e6, change.offsetNanoseconds / 1e6];
  const changeMs = change.epochMilliseconds;
  const minuteAt = (ms: number) => (ms + (ms < changeMs ? beforeMs : afterMs) - midnightMs) / MINUTE_MS;
  // A minute that a clock change repeats means the first of the two. One that it skips has no instant.
  const instantAt = (minute: number) =>
    [beforeMs, afterMs]
      .map((offsetMs) => midnightMs + minute * MINUTE_MS - offsetMs)
      .find((ms) => minuteAt(ms) === minute);
  return { instantAt, minuteAt };
}

function minuteOf(time: string): number {
  return Number(time.slice(0, 2)) * 60 + Number(time.slice(3));
}

function timeOf(minute: number): string {
  return [Math.floor(minute / 60), minute % 60].map((part) => String(part).padStart(2, "0")).join(":");
}

function readDay(value: Json | undefined): string {
  const refusal = new Refusal(400, '"day" must be a real date, as YYYY-MM-DD.');
  if (typeof value !== "string" || !/^[12]\d{3}-\d\d-\d\d$/.test(value)) throw refusal;
  try {
    return Temporal.PlainDate.from(value).toString();
  } catch {
    throw refusal;
  }
}

function readTime(value: Json | undefined): string {
  if (typeof value === "string" && /^([01]\d|2[0-3]):[0-5]\d$/.test(value)) return value;
  throw new Refusal(400, '"time" must be a time of day, as HH:MM from 00:00 to 23:59.');
}

function checkDetail(name: string, value: Json): void {
  if ((name === "name" || name === "phone") && value !== null && typeof value !== "string") {
    throw new Refusal(400, `"${name}" must be text.`);
  }
  if (JSON.stringify(value).length > ARGUMENT_LIMIT) {
    throw new Refusal(400, `"${name}" is longer than ${ARGUMENT_LIMIT} characters.`);
  }
}
