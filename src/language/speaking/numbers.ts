import type { Speech } from "./speech.ts";

export const sayDigits = (digits: string, speech: Speech) =>
  Array.from(digits, (digit) => speech.cardinal(Number(digit))).join(" ");

/** Digit by digit, with a breath wherever the written number has a break. */
export function sayPhone(written: string, speech: Speech): string {
  const groups = (written.match(/\d+/g) ?? []).map((group) => sayDigits(group, speech)).join(", ");
  return written.startsWith("+") ? `${speech.symbols["+"]} ${groups}` : groups;
}

/** Longer runs are beyond exact arithmetic, and beyond anyone's ear as a quantity. */
export const LONGEST_QUANTITY = 12;

export function sayDecimal(whole: string, fraction: string | undefined, speech: Speech, noun?: string): string {
  const said =
    whole.length > LONGEST_QUANTITY
      ? sayDigits(whole, speech)
      : speech.cardinal(Number(whole), fraction ? undefined : noun);
  return fraction ? `${said} ${speech.symbols.point} ${sayDigits(fraction, speech)}` : said;
}
