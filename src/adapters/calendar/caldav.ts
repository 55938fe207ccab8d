// A diary on a CalDAV server (RFC 4791). Each visit is a file named after its id.
import { createCalendarObject, davRequest, deleteCalendarObject, updateCalendarObject } from "tsdav";
import type { CalDavSetup } from "../../agent/calendar.ts";
import { ProviderError } from "./errors.ts";
import { labelProperty, readBusy, readVisit, retimed, writeVisit } from "./icalendar.ts";
import { type Calendar, widened } from "./port.ts";

const PROVIDER = "The CalDAV server";

const stamp = (ms: number) => new Date(ms).toISOString().replace(/[-:]|\.\d+/g, "");

export function calDavCalendar({ url, username, password = "" }: CalDavSetup, timezone: string): Calendar {
  const collection = url.endsWith("/") ? url : `${url}/`;
  const urlOf = (id: string) => new URL(`${id}.ics`, collection).href;
  const headers: Record<string, string> =
    username === undefined
      ? {}
      : { authorization: `Basic ${Buffer.from(`${username}:${password}`).toString("base64")}` };
  // A redirect could carry the password elsewhere.
  const options = (signal: AbortSignal) => ({ headers, fetchOptions: { signal, redirect: "manual" as const } });

  /** The files whose events pass the filter. */
  async function query(filter: object, signal: AbortSignal): Promise<string[]> {
    const events = { _attributes: { name: "VEVENT" }, ...filter };
    const body = {
      "calendar-query": {
        _attributes: { "xmlns:c": "urn:ietf:params:xml:ns:caldav", "xmlns:d": "DAV:" },
        "d:prop": { "c:calendar-data": {} },
        filter: { "comp-filter": { _attributes: { name: "VCALENDAR" }, "comp-filter": events } },
      },
    };
    const init = { method: "REPORT", namespace: "c", headers: { ...headers, depth: "1" }, body } as const;
    const replies = await davRequest({ url: collection, init, fetchOptions: options(signal).fetchOptions });
    return replies.flatMap(({ ok, status, raw, href, props }) => {
      // A login page must not pass for an empty diary.
      if (!ok || !raw?.multistatus) throw ProviderError.answered(PROVIDER, status);
      const text: unknown = props?.calendarData?._cdata ?? props?.calendarData;
      if (typeof text === "string") return [text];
      if (href && !href.endsWith("/")) throw new ProviderError(`${PROVIDER} withheld an event.`);
      return [];
    });
  }

  async function download(id: string, signal: AbortSignal) {
    const response = await fetch(urlOf(id), { headers, ...options(signal).fetchOptions });
    const text = await textOf(response, 404);
    return response.ok ? { text, etag: response.headers.get("etag") ?? undefined } : undefined;
  }

  async function replace(id: string, rewrite: (text: string) => string, signal: AbortSignal): Promise<void> {
    const file = await download(id, signal);
    if (!file) throw ProviderError.answered(PROVIDER, 404);
    const calendarObject = { url: urlOf(id), data: rewrite(file.text), etag: file.etag };
    await textOf(await updateCalendarObject({ calendarObject, ...options(signal) }));
  }

  return {
    busy: guarded(async (span, signal) => {
      const { startMs, endMs } = widened(span);
      const files = await query(
        { "time-range": { _attributes: { start: stamp(startMs), end: stamp(endMs) } } },
        signal,
      );
      return files.flatMap((text) => readBusy(text, span, timezone));
    }),
    get: guarded(async (id, signal) => {
      const file = await download(id, signal);
      return file && readVisit(file.text, timezone);
    }),
    find: guarded(async (phone, fromMs, signal) => {
      const { name, value } = labelProperty("phone", phone);
      const filter = {
        "time-range": { _attributes: { start: stamp(fromMs) } },
        "prop-filter": { _attributes: { name: name.toUpperCase() }, "text-match": value },
      };
      // The server also gives the numbers that merely contain this one.
      const visits = (await query(filter, signal)).flatMap((text) => readVisit(text, timezone) ?? []);
      return visits.filter((visit) => visit.phone === phone);
    }),
    add: guarded(async (visit, signal) => {
      const file = { calendar: { url: collection }, filename: `${visit.id}.ics`, iCalString: writeVisit(visit) };
      const response = await createCalendarObject({ ...file, ...options(signal) });
      await textOf(response, 412);
      if (!response.ok) await replace(visit.id, () => file.iCalString, signal);
    }),
    change: guarded((id, span, signal) => replace(id, (text) => retimed(text, span), signal)),
    remove: guarded(async (id, signal) => {
      await textOf(await deleteCalendarObject({ calendarObject: { url: urlOf(id) }, ...options(signal) }), 404);
    }),
  };
}

async function textOf(response: Response, alsoExpected?: number): Promise<string> {
  const text = await response.text();
  if (response.ok || response.status === alsoExpected) return text;
  throw ProviderError.answered(PROVIDER, response.status);
}

function guarded<Args extends unknown[], Result>(run: (...args: Args) => Promise<Result>) {
  return (...args: Args) =>
    run(...args).catch((error: unknown) => {
      throw ProviderError.from(PROVIDER, error);
    });
}
