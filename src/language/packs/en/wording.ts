// The English words that both values and written text need.
import { toCardinal } from "n2words/en-US";

export const WEEKDAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday".split(" ");
export const MONTHS = "January February March April May June July August September October November December".split(
  " ",
);

export const digitByDigit = (digits: string) => Array.from(digits, (digit) => toCardinal(Number(digit))).join(" ");

export const pair = (value: number) => (value < 10 ? `oh ${toCardinal(value)}` : toCardinal(value));

/** As rooms and houses are numbered: "two ten", "twelve hundred". */
export function inPairs(value: number): string {
  if (value < 100 || value % 1000 === 0) return toCardinal(value);
  return `${toCardinal(Math.floor(value / 100))} ${value % 100 ? pair(value % 100) : "hundred"}`;
}

export const year = (value: number) => (value < 1100 || value % 1000 < 10 ? toCardinal(value) : inPairs(value));
