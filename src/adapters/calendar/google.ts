// A diary in Google Calendar, reached as a service account.
import { auth, calendar, type calendar_v3 } from "@googleapis/calendar";
import type { GoogleSetup } from "../../agent/calendar.ts";
import { ProviderError } from "./errors.ts";
import { type Calendar, LABELS, type Labels, type Span, titleOf, type Visit, widened } from "./port.ts";
import { instantOf } from "./wall-clock.ts";

type Event = calendar_v3.Schema$Event;

const PROVIDER = "Google Calendar";
const SCOPE = "https://www.googleapis.com/auth/calendar.events";
const MARK = "turnoVisit";
const GONE = [404, 410];

const iso = (ms: number) => new Date(ms).toISOString();
/** A null `date` clears that of a visit which the staff had made all-day. */
const timesOf = ({ startMs, endMs }: Span) => ({
  start: { dateTime: iso(startMs), date: null },
  end: { dateTime: iso(endMs), date: null },
});

export function googleCalendar({ calendarId, email, privateKey, baseUrl }: GoogleSetup, timezone: string): Calendar {
  // The SDK has no setting for where tokens come from, so `baseUrl` is applied beneath it.
  const fetchImplementation: typeof fetch = (url, init) =>
    fetch(baseUrl ? String(url).replace(/^https:\/\/[^/]+/, new URL(baseUrl).origin) : url, init);
  const account = new auth.JWT({ email, key: privateKey, scopes: SCOPE, transporterOptions: { fetchImplementation } });
  const { events } = calendar({ version: "v3", auth: account, retry: false });

  async function list(filter: calendar_v3.Params$Resource$Events$List, signal: AbortSignal): Promise<Event[]> {
    const found: Event[] = [];
    let pageToken: string | undefined;
    do {
      const page = await reply(events.list({ calendarId, singleEvents: true, pageToken, ...filter }, { signal }));
      // A proxy's page must not pass for an empty diary.
      if (page?.kind !== "calendar#events") throw new ProviderError(`${PROVIDER} gave no list of events.`);
      found.push(...(page.items ?? []));
      pageToken = page.nextPageToken ?? undefined;
    } while (pageToken);
    return found;
  }

  const msOf = ({ dateTime, date }: calendar_v3.Schema$EventDateTime = {}) =>
    dateTime ? Date.parse(dateTime) : instantOf(date ?? "", timezone);
  const spanOf = ({ start, end }: Event): Span => ({ startMs: msOf(start), endMs: msOf(end) });

  function visitOf(event: Event): Visit | undefined {
    const properties = event.extendedProperties?.private ?? {};
    // A copy that the staff made may keep the mark, but has an id of its own.
    if (!event.id || properties[MARK] !== event.id || event.status === "cancelled") return undefined;
    return { id: event.id, ...spanOf(event), ...labelsOf(properties) };
  }

  return {
    async busy(span, signal) {
      const { startMs, endMs } = widened(span);
      const near = await list({ timeMin: iso(startMs), timeMax: iso(endMs) }, signal);
      return near.filter(takesTime).map((event) => ({ ...spanOf(event), id: visitOf(event)?.id }));
    },
    async get(eventId, signal) {
      const event = await reply(events.get({ calendarId, eventId }, { signal }), GONE);
      return event && visitOf(event);
    },
    async find(phone, fromMs, signal) {
      const found = await list({ timeMin: iso(fromMs), privateExtendedProperty: [`phone=${phone}`] }, signal);
      return found.flatMap((event) => visitOf(event) ?? []);
    },
    async add(visit, signal) {
      // There is no description, which Google would read as HTML.
      const requestBody = {
        id: visit.id,
        status: "confirmed",
        summary: titleOf(visit),
        ...timesOf(visit),
        extendedProperties: { private: { [MARK]: visit.id, ...labelsOf(visit) } },
      };
      if (await reply(events.insert({ calendarId, requestBody }, { signal }), [409])) return;
      // A deleted event keeps its id, as when a visit comes back from another diary.
      await reply(events.update({ calendarId, eventId: visit.id, requestBody }, { signal }));
    },
    async change(eventId, span, signal) {
      await reply(events.patch({ calendarId, eventId, requestBody: timesOf(span) }, { signal }));
    },
    async remove(eventId, signal) {
      await reply(events.delete({ calendarId, eventId }, { signal }), GONE);
    },
  };
}

function takesTime({ status, transparency, attendees }: Event): boolean {
  const isDeclined = attendees?.some(({ self, responseStatus }) => self && responseStatus === "declined");
  return status !== "cancelled" && transparency !== "transparent" && !isDeclined;
}

function labelsOf(source: Labels): Labels {
  return Object.fromEntries(LABELS.flatMap((label) => (source[label] ? [[label, source[label]]] : [])));
}

/** Gives nothing for one of the `expected` statuses. */
async function reply<Data>(request: Promise<{ data: Data }>, expected: number[] = []): Promise<Data | undefined> {
  try {
    return (await request).data;
  } catch (error) {
    const { status } = error as { status?: unknown };
    if (typeof status !== "number") throw ProviderError.from(PROVIDER, error);
    if (expected.includes(status)) return undefined;
    throw ProviderError.answered(PROVIDER, status);
  }
}
