// An agent's `calendar`, and the tools that use it.
import { unknown } from "./wording.ts";
import type { Written } from "./written.ts";

export interface CalendarSetup {
  visitMinutes: number;
}

export const readCalendar = (root: Written): CalendarSetup => ({
  visitMinutes: 30,
  ...root.get("calendar")?.as<Partial<CalendarSetup>>(),
});

const day = { type: "string", description: "The day, as YYYY-MM-DD." };
export const CALENDAR_TOOLS = {
  free_times: { effect: "read", parameters: { day }, required: ["day"] },
  book: {
    effect: "write",
    parameters: {
      day,
      time: { type: "string", description: "The time, as HH:MM on the 24-hour clock." },
      name: { type: "string", description: "The caller's name." },
      phone: { type: "string", description: "The caller's phone number." },
    },
    required: ["day", "time"],
  },
} as const;

export type CalendarAction = keyof typeof CALENDAR_TOOLS;

export function calendarToolOf(tool: Written) {
  const action = tool.get("calendar")?.text;
  return action === "free_times" || action === "book" ? CALENDAR_TOOLS[action] : undefined;
}

export function checkAgainstCalendar(tool: Written): void {
  const calendar = calendarToolOf(tool);
  if (!calendar) return;
  const effect = tool.get("effect");
  if (effect?.text && effect.text !== calendar.effect) {
    effect.reject(
      `the calendar's ${tool.get("calendar")?.text} is a ${calendar.effect}: write \`effect: ${calendar.effect}\``,
    );
  }
  const known = Object.keys(calendar.parameters);
  for (const parameter of tool.get("parameters")?.entries ?? []) {
    if (!known.includes(parameter.key)) parameter.errorAtKey(unknown("calendar parameter", parameter.key, known));
  }
}
