// Needs Radicale on the PATH.
import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, expect, it, vi } from "vitest";
import { testStore } from "../store/fixtures.ts";
import { day, desk, schedulingContract } from "./contract.ts";

const login = { username: "clinic", password: "open sesame" };
const headers = { authorization: `Basic ${btoa(`${login.username}:${login.password}`)}` };
const folder = mkdtempSync(join(tmpdir(), "turno-radicale-"));
const CHICAGO = [
  "BEGIN:VTIMEZONE TZID:America/Chicago",
  "BEGIN:STANDARD DTSTART:20071104T020000 RRULE:FREQ=YEARLY;BYMONTH=11;BYDAY=1SU TZOFFSETFROM:-0500 TZOFFSETTO:-0600 END:STANDARD",
  "BEGIN:DAYLIGHT DTSTART:20070311T020000 RRULE:FREQ=YEARLY;BYMONTH=3;BYDAY=2SU TZOFFSETFROM:-0600 TZOFFSETTO:-0500 END:DAYLIGHT",
  "END:VTIMEZONE",
].join(" ");
let origin = "";

beforeAll(async () => {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const host = `127.0.0.1:${(probe.address() as AddressInfo).port}`;
  await once(probe.close(), "close");
  origin = `http://${host}`;
  writeFileSync(join(folder, "users"), `${login.username}:${login.password}\n`);
  writeFileSync(
    join(folder, "config"),
    `[server]\nhosts = ${host}\n[storage]\nfilesystem_folder = ${folder}/data\n[rights]\ntype = owner_only\n` +
      `[auth]\ntype = htpasswd\nhtpasswd_filename = ${folder}/users\nhtpasswd_encryption = plain\ndelay = 0\n`,
  );
  const radicale = spawn("radicale", ["--config", join(folder, "config")], { stdio: "ignore" });
  await once(radicale, "spawn");
  await vi.waitFor(() => fetch(origin), { timeout: 60_000 });
  return async () => {
    radicale.kill();
    await once(radicale, "exit");
  };
});
afterAll(() => rmSync(folder, { recursive: true }));

async function newCalendar() {
  const url = `${origin}/clinic/${randomUUID()}`;
  expect((await fetch(url, { method: "MKCALENDAR", headers })).status).toBe(201);
  return { url, ...login };
}

async function put(url: string, body: string) {
  expect((await fetch(url, { method: "PUT", headers, body })).ok).toBe(true);
}

/** Enters a file as the staff would. Each event is its lines, parted by spaces. */
function enter(url: string, ...events: string[]) {
  const uid = randomUUID();
  const lines = events.map((event) => `BEGIN:VEVENT UID:${uid} DTSTAMP:20260101T000000Z ${event} END:VEVENT`);
  const file = `BEGIN:VCALENDAR VERSION:2.0 PRODID:staff ${CHICAGO} ${lines.join(" ")} END:VCALENDAR `;
  return put(`${url}/${uid}`, file.replaceAll(" ", "\r\n"));
}

schedulingContract(async () => ({ caldav: await newCalendar() }));

it("counts the staff's repeating, moved and all-day events, but not free or cancelled ones", async () => {
  const caldav = await newCalendar();
  const zone = "TZID=America/Chicago";
  await enter(
    caldav.url,
    `DTSTART;${zone}:20260101T080000 DTEND;${zone}:20260101T090000 RRULE:FREQ=WEEKLY EXDATE;${zone}:20260319T080000`,
    `RECURRENCE-ID;${zone}:20260326T080000 DTSTART;${zone}:20260326T100000 DTEND;${zone}:20260326T110000`,
  );
  await enter(caldav.url, "DTSTART;VALUE=DATE:20260306");
  await enter(caldav.url, "DTSTART:20260305T150000Z DURATION:PT1H TRANSP:TRANSPARENT");
  await enter(caldav.url, "DTSTART:20260305T160000Z DURATION:PT1H STATUS:CANCELLED");
  const { times } = desk((await testStore()).store, { visitMinutes: 60, caldav });
  expect(await Promise.all(["05", "06", "12", "19", "26"].map((date) => times({ day: `2026-03-${date}` })))).toEqual([
    ["10:00", "11:00"],
    [],
    ["10:00", "11:00"],
    ["09:00", "10:00", "11:00"],
    ["09:00", "10:00"],
  ]);
});

it("keeps the staff's notes on a visit that it moves", async () => {
  const caldav = await newCalendar();
  const { book, value } = desk((await testStore()).store, { caldav });
  const id = await book({ time: "09:00" });
  const url = `${caldav.url}/${id}.ics`;
  const read = async () => (await fetch(url, { headers })).text();
  await put(url, (await read()).replace("END:VEVENT", "DESCRIPTION:Nervous\r\nEND:VEVENT"));
  await value("move", { id, day, time: "11:00" });
  expect(await read()).toMatch(/DTSTART:20260305T160000Z.*DESCRIPTION:Nervous/s);
});

it.each([
  ["password", () => ({ password: "wrong" }), 401],
  ["address", () => ({ url: `${origin}/clinic/nothing` }), 404],
])("reports a wrong %s with nothing but its status", async (_, change, status) => {
  const { run } = desk((await testStore()).store, { caldav: { ...(await newCalendar()), ...change() } });
  const message = `The CalDAV server answered HTTP ${status}: check which calendar is named, and its credentials.`;
  expect(await run("free_times", { day })).toEqual({ status: "failed", error: { status: 502, message } });
});
