import { getCountryCallingCode, isSupportedCountry, parsePhoneNumberFromString } from "libphonenumber-js";
import type { Temporal } from "temporal-polyfill";
import { isBefore, parseClock, parseDay, todayIn } from "../days.ts";
import { byLocale, memoized } from "../memo.ts";
import { packFor } from "../packs/index.ts";
import type { Locale } from "../types.ts";
import { sayDecimal, sayDigits, sayPhone } from "./numbers.ts";
import type { Speech } from "./speech.ts";

/** Parts of a domain that everyone knows how to spell. */
const FAMILIAR_LABELS = new Set("gmail hotmail outlook yahoo icloud example com org net edu gov".split(" "));

const PLAIN_NUMBER = new Intl.NumberFormat("en", { useGrouping: false, maximumFractionDigits: 6 });

/** A value in words, such that `understand` reads the same value back. */
export function spoken(value: unknown, locale: Locale): string {
  const { speech } = packFor(locale.language);
  if (typeof value === "string") return sayText(value, locale);
  if (typeof value === "boolean") return value ? speech.yes : speech.no;
  if (typeof value === "number" && Number.isFinite(value)) {
    const [whole = "0", fraction] = PLAIN_NUMBER.format(Math.abs(value)).split(".");
    return (value < 0 ? `${speech.symbols.minus} ` : "") + sayDecimal(whole, fraction, speech);
  }
  if (Array.isArray(value)) return speech.list(value.map((item) => spoken(item, locale)).filter(Boolean));
  if (typeof value !== "object" || value === null) return "";
  if ("label" in value && typeof value.label === "string") return value.label;
  return "value" in value ? spoken(value.value, locale) : "";
}

const sayText = memoized(textInWords, byLocale);

function textInWords(text: string, locale: Locale): string {
  const { speech } = packFor(locale.language);
  const day = parseDay(text);
  if (day) return sayDate(day, locale, speech);
  const minutes = parseClock(text);
  if (minutes !== undefined) return speech.time(Math.floor(minutes / 60) % 24, minutes % 60, true);
  if (/^\+\d{7,15}$/.test(text)) return sayPhone(groupedPhone(text, locale), speech);
  if (/^\d+$/.test(text)) return sayDigits(text, speech);
  return /^[\w.+-]{1,64}@[\w.-]{1,255}$/.test(text) ? spellEmail(text.toLowerCase(), speech) : text;
}

export function sayDate(day: Temporal.PlainDate, locale: Locale, speech: Speech): string {
  const today = todayIn(locale);
  const isComing = !isBefore(day, today) && isBefore(day, today.add({ years: 1 }));
  // Nobody wants to hear the weekday of their birth.
  return speech.date(day, { weekday: !isBefore(day, today.subtract({ years: 1 })), year: !isComing });
}

/** As it is dialled from the agent's region. */
export function groupedPhone(e164: string, { region }: Locale): string {
  const phone = parsePhoneNumberFromString(e164);
  if (!phone) return e164;
  const isHome = isSupportedCountry(region) && getCountryCallingCode(region) === phone.countryCallingCode;
  const written = isHome ? phone.formatNational() : phone.formatInternational();
  // Numbers outside the assigned ranges come back in one piece.
  return written.replace(/\d{7,}/, (run) => run.replace(/\d{3}(?=\d{2})(?!\d{1}$)/g, "$& "));
}

function spellEmail(address: string, speech: Speech): string {
  const symbols: Readonly<Record<string, string>> = speech.symbols;
  const spell = (part: string) =>
    Array.from(part, (sign) => symbols[sign] ?? (/\d/.test(sign) ? sayDigits(sign, speech) : speech.letter(sign))).join(
      ", ",
    );
  const [mailbox = "", domain = ""] = address.split("@");
  const labels = domain.split(".").map((label) => (FAMILIAR_LABELS.has(label) ? label : spell(label)));
  return `${spell(mailbox)}, ${symbols["@"]} ${labels.join(` ${symbols["."]} `)}`;
}
