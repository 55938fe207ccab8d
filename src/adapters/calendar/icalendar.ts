// Visits and busy times in the iCalendar format (RFC 5545).
import ICAL from "ical.js";
import { ProviderError } from "./errors.ts";
import { type Busy, LABELS, type Labels, overlaps, type Span, titleOf, type Visit } from "./port.ts";
import { instantOf } from "./wall-clock.ts";

type Component = InstanceType<typeof ICAL.Component>;
type Period = InstanceType<typeof ICAL.Period>;
type Time = InstanceType<typeof ICAL.Time>;

/** Over fifty years of a daily event. */
const MAX_REPEATS = 20_000;
const MARK = "x-turno-visit";
/** More than any time zone's offset. */
const SLACK_MS = 86_400_000;

/** Programs disagree on how to escape a property that they do not know, so its value needs no escaping. */
export const labelProperty = (label: keyof Labels, text = "") => ({
  name: `x-turno-${label}`,
  value: encodeURIComponent(text),
});

const utc = (ms: number) => ICAL.Time.fromJSDate(new Date(ms), true);
const eventsIn = (text: string) => ICAL.Component.fromString(text).getAllSubcomponents("vevent");
const textOf = (event: Component, name: string) => event.getFirstPropertyValue(name)?.toString();
const isCancelled = (event: Component) => textOf(event, "status")?.toUpperCase() === "CANCELLED";
const isFree = (event: Component) => isCancelled(event) || textOf(event, "transp")?.toUpperCase() === "TRANSPARENT";

export function writeVisit(visit: Visit): string {
  const calendar = new ICAL.Component("vcalendar");
  calendar.addPropertyWithValue("version", "2.0");
  calendar.addPropertyWithValue("prodid", "-//Turno//EN");
  const event = new ICAL.Component("vevent");
  calendar.addSubcomponent(event);
  event.addPropertyWithValue("uid", visit.id);
  event.addPropertyWithValue("summary", titleOf(visit));
  event.addPropertyWithValue(MARK, visit.id);
  for (const label of LABELS) {
    const { name, value } = labelProperty(label, visit[label]);
    if (value) event.addPropertyWithValue(name, value);
  }
  setTimes(event, visit);
  return `${calendar}\r\n`;
}

export function retimed(text: string, span: Span): string {
  const calendar = ICAL.Component.fromString(text);
  for (const event of calendar.getAllSubcomponents("vevent")) {
    setTimes(event, span);
    event.updatePropertyWithValue("sequence", Number(textOf(event, "sequence") ?? 0) + 1);
  }
  return `${calendar}\r\n`;
}

function setTimes(event: Component, { startMs, endMs }: Span): void {
  for (const name of ["dtstamp", "dtstart", "dtend", "duration"]) event.removeAllProperties(name);
  event.addPropertyWithValue("dtstamp", utc(Date.now()));
  event.addPropertyWithValue("dtstart", utc(startMs));
  event.addPropertyWithValue("dtend", utc(endMs));
}

/** A copy that the staff made keeps the mark but gets a UID of its own, and is theirs. */
function visitIdOf(event: Component): string | undefined {
  const id = textOf(event, MARK);
  return id === textOf(event, "uid") ? id : undefined;
}

export function readVisit(text: string, timezone: string): Visit | undefined {
  const [event] = eventsIn(text);
  const id = event && visitIdOf(event);
  if (!event || !id || isCancelled(event)) return undefined;
  const labels: Labels = {};
  for (const label of LABELS) {
    const value = textOf(event, labelProperty(label).name);
    if (value) labels[label] = decodeURIComponent(value);
  }
  const { startDate, endDate } = new ICAL.Event(event);
  const zone = zoneOf(event, timezone);
  return { id, startMs: msOf(startDate, zone), endMs: msOf(endDate, zone), ...labels };
}

/** Repeats are worked out here, since not every server will do it. */
export function readBusy(text: string, span: Span, timezone: string): Busy[] {
  const events = eventsIn(text);
  const replaced = events.flatMap((event) => {
    const original = event.getFirstPropertyValue("recurrence-id");
    return original instanceof ICAL.Time ? [msOf(original, zoneOf(event, timezone, "recurrence-id"))] : [];
  });
  return events
    .filter((event) => !isFree(event))
    .flatMap((event) =>
      [...occurrences(event, span, zoneOf(event, timezone))]
        .filter(({ startMs }) => event.hasProperty("recurrence-id") || !replaced.includes(startMs))
        .filter((occurrence) => overlaps(occurrence, span))
        .map((occurrence) => ({ ...occurrence, id: visitIdOf(event) })),
    );
}

function* occurrences(component: Component, span: Span, zone: string): Generator<Span> {
  const event = new ICAL.Event(component, { exceptions: [] });
  // Without a rule, the iterator gives only the extra dates.
  if (!component.hasProperty("rrule")) yield { startMs: msOf(event.startDate, zone), endMs: msOf(event.endDate, zone) };
  if (!event.isRecurring()) return;
  const length = event.duration;
  const starts = event.iterator();
  for (let count = 0; count < MAX_REPEATS; count++) {
    const next: Time | Period | undefined = starts.next();
    if (!next) return;
    const [start, duration] = next instanceof ICAL.Period ? [next.start, next.getDuration()] : [next, length];
    // Placing a time in its zone is slow, so those far from the span are judged as if they were in UTC.
    const roughMs = Date.UTC(start.year, start.month - 1, start.day, start.hour, start.minute);
    if (roughMs - SLACK_MS > span.endMs) return;
    if (roughMs + duration.toSeconds() * 1000 + SLACK_MS < span.startMs) continue;
    const end = start.clone();
    end.addDuration(duration);
    yield { startMs: msOf(start, zone), endMs: msOf(end, zone) };
  }
  throw new ProviderError(`An event in the calendar has repeated more than ${MAX_REPEATS} times.`);
}

/** For times whose zone the file does not define: the one that it names, if that is known, or else the diary's. */
function zoneOf(event: Component, timezone: string, property = "dtstart"): string {
  const named = event.getFirstProperty(property)?.getFirstParameter("tzid");
  try {
    return named ? new Intl.DateTimeFormat("en", { timeZone: named }).resolvedOptions().timeZone : timezone;
  } catch {
    return timezone;
  }
}

function msOf(time: Time, zone: string): number {
  const isFloating = time.isDate || time.zone === ICAL.Timezone.localTimezone;
  return isFloating ? instantOf(time.toString(), zone) : time.toUnixTime() * 1000;
}
