// The calendar's actions as tools.
import { randomUUID } from "node:crypto";
import { CALENDAR_TOOLS, type CalendarAction } from "../../agent/calendar.ts";
import type { Agent } from "../../agent/definition.ts";
import type { Json, JsonObject } from "../../dialog/script.ts";
import type { ToolCall } from "../../dialog/work.ts";
import type { Clock, ToolRunner } from "../../runtime/ports.ts";
import { readDay, readId, readPhone, readText, readTime } from "../calendar/arguments.ts";
import { openDiaries } from "../calendar/diaries.ts";
import { ProviderError, Refusal } from "../calendar/errors.ts";
import { Scheduler } from "../calendar/scheduler.ts";
import type { Bookings } from "../store/bookings.ts";

type Action = (scheduler: Scheduler, call: ToolCall & { region: string }, signal: AbortSignal) => Promise<Json>;

const wishOf = (args: JsonObject) => ({ day: readDay(args), time: readTime(args), diary: readText(args, "diary") });

const ACTIONS: Record<CalendarAction, Action> = {
  free_times(scheduler, { args }, signal) {
    const moving = readText(args, "moving") && readId(args, "moving");
    const wish = { day: readDay(args), diary: readText(args, "diary"), kind: readText(args, "kind"), moving };
    return scheduler.freeTimes(wish, signal);
  },
  find_visits(scheduler, { args, region }, signal) {
    const phone = readPhone(args, region);
    if (!phone) throw new Refusal(400, '"phone" must not be empty.');
    return scheduler.findVisits(phone, signal);
  },
  book(scheduler, { args, region, idempotencyKey = randomUUID() }, signal) {
    const labels = { name: readText(args, "name"), phone: readPhone(args, region), kind: readText(args, "kind") };
    return scheduler.book(wishOf(args), labels, idempotencyKey, signal);
  },
  move: (scheduler, { args }, signal) => scheduler.move(readId(args, "id"), wishOf(args), signal),
  cancel: (scheduler, { args }, signal) => scheduler.cancel(readId(args, "id"), signal),
};

export function calendarTool(
  action: CalendarAction,
  agent: Agent,
  store: Bookings,
  clock: Pick<Clock, "now">,
): ToolRunner {
  const now = () => clock.now();
  // Begun now, since loading an SDK in mid-call would hold up audio. Each use reports a failure to load.
  const scheduler = openDiaries(agent, store, now).then((diaries) => new Scheduler(agent, diaries, store, now));
  scheduler.catch(() => {});
  return async (call, signal) => {
    try {
      const value = await ACTIONS[action](await scheduler, { ...call, region: agent.script.region }, signal);
      return { status: "done", value };
    } catch (error) {
      const { message } = error as Error;
      if (error instanceof Refusal) return { status: "failed", error: { status: error.status, message } };
      // It may have failed after its commit, or before it could say that an earlier try had written.
      const status = CALENDAR_TOOLS[action].effect === "write" ? "unknown" : "failed";
      return { status, error: { status: error instanceof ProviderError ? 502 : 500, message } };
    }
  };
}
