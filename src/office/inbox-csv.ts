// The inbox for a spreadsheet.
import { stringify } from "csv-stringify/sync";
import type { ListedEntry } from "../adapters/store/inbox.ts";
import type { Json } from "../dialog/script.ts";
import { localTime, plain } from "./plain-text.ts";

const COLUMNS = ["id", "when", "agent", "kind", "name", "phone", "text", "call", "failures"];

export function csvLines(entries: readonly ListedEntry[], delimiter: "," | ";", hasDone = false): string[] {
  const slotNames = [...new Set(entries.flatMap(({ slots }) => Object.keys(slots)))].sort();
  const rows = entries.map(
    ({ id, createdAt, agent, kind, name, phone, text, callId, failures = [], slots, doneAt }) => [
      ...[id, localTime(createdAt), agent, kind, name, phone, text, callId],
      failures.map(({ to, cause }) => `${to}: ${cause}`).join(" | "),
      ...(hasDone ? [doneAt && localTime(doneAt)] : []),
      ...slotNames.map((slot) => (Object.hasOwn(slots, slot) ? slots[slot] : null)),
    ],
  );
  return [[...COLUMNS, ...(hasDone ? ["done"] : []), ...slotNames.map((slot) => `slots.${slot}`)], ...rows].map(
    (row, index) =>
      // Without the byte order mark, Excel takes UTF-8 for the computer's legacy encoding.
      stringify([row.map((value) => cell(value, delimiter))], {
        delimiter,
        bom: index === 0,
        eof: false,
        escape_formulas: true,
      }),
  );
}

function cell(value: Json | undefined, delimiter: string): string | number {
  if (value === null || value === undefined) return "";
  if (typeof value === "number") return value;
  // A spreadsheet may trim a cell, or split it at the other delimiter, and so bring a formula to its start.
  return plain(typeof value === "string" ? value : JSON.stringify(value))
    .trim()
    .replace(/[,;](?="*[=+@-])/g, (mark) => (mark === delimiter ? mark : `${mark}'`));
}
