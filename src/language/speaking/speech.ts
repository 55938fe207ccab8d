// What a pack supplies for speaking.
import type { Words } from "../grammar/grammar.ts";

export interface Day {
  year: number;
  month: number;
  day: number;
  /** 1 is Monday. */
  dayOfWeek: number;
}

export type Currency = "dollar" | "peso" | "euro" | "pound";

/** How things are said. Agreement differs too much between languages for a table, so some entries are functions. */
export interface Speech {
  yes: string;
  no: string;
  /** A whole number, agreeing with the noun that follows it, if one does. */
  cardinal(value: number, noun?: string): string;
  ordinal(value: number, suffix: string): string;
  date(day: Day, show: { weekday: boolean; year: boolean }): string;
  /** `hour` is on the 24-hour clock; `exact` is false when the text did not say which half of the day. */
  time(hour: number, minute: number, exact: boolean): string;
  money(whole: number, cents: number, currency: Currency): string;
  list(items: readonly string[]): string;
  letter(letter: string): string;
  symbols: Readonly<Record<"@" | "." | "_" | "-" | "+" | "/" | "%" | "&" | "#" | "point" | "minus" | "range", string>>;
  /** The nouns among the common words, for a number to agree with. */
  commonNouns: Words;
  /** Characters that may group thousands. */
  groupMarks: string;
  /** Regular expressions for what `time` says itself, before and after a written time. */
  timePrefix: string;
  timeSuffix: string;
  /** Rewrites that only this language needs, applied before numbers become words. */
  rewrites: readonly (readonly [RegExp, (match: string, ...groups: string[]) => string])[];
  /** As written, mapped to the full word. */
  abbreviations: Readonly<Record<string, string>>;
  /** Abbreviations that never end a sentence. */
  titles: Words;
  /** Abbreviations that end a sentence when a capital follows, unless it starts a weekday or one of `timeZones`. */
  closingAbbreviations: Words;
  timeZones: Words;
  /** Abbreviations that end a sentence only before a common word, as initials do: "St.". */
  nameAbbreviations: Words;
}
