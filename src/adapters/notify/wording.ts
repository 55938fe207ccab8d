// An inbox entry as the owner reads it.
import type { InboxEntry } from "../../runtime/records.ts";

/** A caller's words must not start a header, or pass for a line of Turno's own. */
const oneLine = (text: string) => text.replace(/[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]+/gu, " ");

export function headline({ agent, kind, name, phone }: InboxEntry): string {
  const caller = [name && shortened(name, 80), phone].filter(Boolean).join(", ") || "an unknown caller";
  return oneLine(`${agent}: ${kind} ${kind === "callback" ? "for" : "from"} ${caller}`);
}

/** The headline, the text, and a line for each slot that those do not already give. */
export function report(entry: InboxEntry): string {
  const told: unknown[] = [entry.name, entry.phone, entry.text, null];
  const slots = Object.entries(entry.slots)
    .filter(([, value]) => !told.includes(value))
    .map(([slot, value]) => `${slot}: ${typeof value === "string" ? value : JSON.stringify(value)}`);
  return [headline(entry), entry.text, ...slots].filter(Boolean).map(oneLine).join("\n");
}

/** Ends in plain dots, since "…" would put a whole SMS into the dearer encoding. */
export function shortened(text: string, most: number): string {
  return text.length <= most ? text : `${text.slice(0, most - 3).replace(/\p{Surrogate}$/u, "")}...`;
}
