import { afterAll, expect, it } from "vitest";
import { GoogleCalendar } from "../../stand-ins/google-calendar.ts";
import { testStore } from "../store/fixtures.ts";
import { day, desk, phone, schedulingContract } from "./contract.ts";

const service = await new GoogleCalendar().start();
afterAll(() => service.close());

schedulingContract(async () => ({ google: service.newCalendar() }));

it("counts the staff's events, on every page, unless they are free or declined", async () => {
  const google = service.newCalendar();
  const at = (hour: string) => ({
    start: { dateTime: `${day}T${hour}:00:00-05:00` },
    end: { dateTime: `${day}T${hour}:30:00-05:00` },
  });
  const events = [
    { ...at("09"), transparency: "transparent" },
    { ...at("10"), attendees: [{ self: true, responseStatus: "declined" }] },
    at("11"),
    { start: { date: "2026-03-06" }, end: { date: "2026-03-07" } },
  ];
  service.calendars.set(google.calendarId, new Map(events.map((event, index) => [`staff${index}`, event])));
  const { times } = desk((await testStore()).store, { visitMinutes: 60, google });
  expect([await times(), await times({ day: "2026-03-06" })]).toEqual([["09:00", "10:00"], []]);
});

it("makes one booking when the reply is lost and the write is retried", async () => {
  const { run, visits } = desk((await testStore()).store, { google: service.newCalendar() });
  service.next.set("POST", { fault: "reset" });
  expect(await run("book", { day, time: "09:00", phone }, "k")).toMatchObject({ status: "unknown" });
  expect(await run("book", { day, time: "09:00", phone }, "k")).toMatchObject({ status: "done" });
  expect(await visits()).toHaveLength(1);
});

it("finishes a move to a built-in diary that broke off halfway", async () => {
  const diaries = { North: { google: service.newCalendar() }, South: {} };
  const { book, run, visits } = desk((await testStore()).store, { diaries });
  const move = { id: await book({ time: "09:00" }), day, time: "10:00", diary: "South" };
  service.next.set("DELETE", { status: 503 });
  expect(await run("move", move)).toMatchObject({ status: "unknown" });
  expect(await run("move", move)).toMatchObject({ status: "done" });
  expect(await visits()).toMatchObject([{ time: "10:00", diary: "South" }]);
});

it.each([
  [{ email: "stranger@example.com" }, 400],
  [{ calendarId: "secret" }, 404],
])("reports %j with nothing but its status", async (change, status) => {
  const { run } = desk((await testStore()).store, { google: { ...service.newCalendar(), ...change } });
  const message = `Google Calendar answered HTTP ${status}: check which calendar is named, and its credentials.`;
  expect(await run("free_times", { day })).toEqual({ status: "failed", error: { status: 502, message } });
});
