// The options that an `ask` lists in writing.
import { Temporal } from "temporal-polyfill";
import { quoted } from "./wording.ts";
import type { Written } from "./written.ts";

const valuesOf = (step: Written) => (step.get("options")?.items ?? []).map((option) => option.get("value") ?? option);
const isSound = ({ rejected, content }: Written) => !rejected && typeof content !== "object";

/** Every answer that a step can take, if it is a `choice` that lists them all. */
export function choicesOf(step: Written): string[] | undefined {
  const values = valuesOf(step);
  // With `valid`, an answer need not be among the options.
  const isClosed = (step.get("expect")?.original ?? "choice") === "choice" && !step.get("valid");
  return isClosed && values.length && values.every(isSound) ? values.map(({ original }) => original) : undefined;
}

/** A time or date is heard in one form, so an option in another could never be picked. */
export function checkOptionValues(step: Written): void {
  const expect = step.get("expect")?.text;
  for (const value of valuesOf(step).filter(isSound)) {
    const text = value.original;
    if (expect === "time" && !/^([01]\d|2[0-3]):[0-5]\d$/.test(text)) {
      const meant = likelyTime(text);
      const mend = meant ? `did you mean "${meant}"?` : 'write one such as "19:30"';
      value.error(`${quoted(text)} is not a time as HH:MM on the 24-hour clock: ${mend}`);
    } else if (expect === "date" && !isDate(text)) {
      value.error(
        `${quoted(text)} is not a date as YYYY-MM-DD: write one such as "2026-12-24", or use \`expect: choice\``,
      );
    }
  }
}

function likelyTime(text: string): string | undefined {
  const [, hours, minutes = "00", half] =
    /^(\d\d?)(?:[:.]([0-5]\d))? ?(?:([ap])\.? ?m\.?)?$/.exec(text.toLowerCase()) ?? [];
  if (!hours || Number(hours) > (half ? 12 : 23)) return undefined;
  const hour = half ? (Number(hours) % 12) + (half === "p" ? 12 : 0) : Number(hours);
  return `${String(hour).padStart(2, "0")}:${minutes}`;
}

function isDate(text: string): boolean {
  try {
    return /^\d{4}-\d\d-\d\d$/.test(text) && Temporal.PlainDate.from(text).toString() === text;
  } catch {
    return false;
  }
}
