// What a language supplies. The code outside packs/ knows no word of any language.
import type { Grammar, Phrases } from "./grammar/grammar.ts";
import type { Request } from "./types.ts";

type Words = ReadonlySet<string>;
type Numbered = ReadonlyMap<string, number>;

export interface Pack {
  talk: TalkWords;
  numbers: NumberWords;
  calendar: CalendarWords;
  replies: ReplyWords;
  spelling: SpellingWords;
  intents: IntentWords;
  speech: Speech;
}

/** The small words that hold any answer together. */
export interface TalkWords {
  fillers: Words;
  /** Sounds with a meaning and many spellings, each mapped to one word. */
  sounds: Grammar<string>;
  /** Words that only buy time when they stand alone: "well". */
  openers: Phrases;
  courtesies: Phrases;
  /** Everyday words that are nobody's name. They are also the evidence for this language. */
  common: Words;
  /** Common words that other languages' speakers use too, or that appear in names of places. */
  international: Words;
  /** What this language is called, in any language. */
  ownNames: Words;
  /** What comes before the name of a language to ask for it (true) or to rule it out (false). */
  languageCues: Grammar<boolean>;
  questionStarts: Phrases;
  /** The longest phrase that closes the text decides. A question may end on a `stranded` word, and nothing else may. */
  endings: Grammar<"finished" | "unfinished" | "stranded">;
  /** As written, with the accent that tells them from an unfinished ending. */
  stressedEndings: readonly string[];
  /** Between two values, the second replaces the first. */
  corrections: Phrases;
  /** Corrections that take a value back even when nothing follows. */
  retractions: Phrases;
  /** Between two values, both stand. */
  alternatives: Phrases;
  /** True rules out the value that follows in the clause; false lifts that. */
  refusalsBefore: Grammar<boolean>;
  refusalsAfter: Phrases;
  backchannels: Phrases;
  /** Written by recognisers for silence: credits always, `lonePhantoms` only if there was no voice. */
  credits: Phrases;
  lonePhantoms: Phrases;
}

export interface NumberWords {
  cardinals: Numbered;
  ordinals: Numbered;
  /** Words that multiply what came before. */
  scales: Numbered;
  /** Stands inside a number where the rest is below one of `rooms`: 10 for "treinta y dos", 100 for "a hundred and two". */
  joiner: { word: string; rooms: readonly number[] };
  ordinalSuffixes: Words;
  zeros: Words;
  /** Number words that are articles before a noun. */
  articles: Words;
  repeats: Numbered;
  /** Said between the groups of a long number. */
  digitLinks: Words;
  point: Words;
  minus: Words;
  plus: Words;
  /** Set phrases whose words are not numbers or months. */
  idioms: Phrases;
  /** After a number, these make it a head count or the like. */
  counted: Phrases;
  /** After a number, these make it neither a count, a day nor a time. */
  measured: Phrases;
  /** Before a number, these make it a count. */
  countCues: Phrases;
}

/** Hours of the day, from and to; past 24 for the small hours. */
export type DayPart = readonly [number, number];

/** What a phrase says about a day or a time. Slots fill some fields and the rule supplies the others. */
export interface When {
  /** 1 is Monday. */
  weekday?: number;
  day?: number;
  month?: number;
  year?: number;
  daysAhead?: number;
  weeksAhead?: number;
  monthsAhead?: number;
  /** A stretch of time from now, or from the day named next to it. */
  count?: number;
  unit?: "minutes" | "hours" | "days" | "weeks" | "months";
  hour?: number;
  minute?: number;
  /** The minutes come before the hour: "ten to five". */
  before?: boolean;
  /** On the 24-hour clock. */
  exact?: boolean;
  part?: DayPart;
}

/** The slots that rules may use are in answers/when-slots.ts. */
export interface CalendarWords {
  weekdays: Numbered;
  months: Numbered;
  /** Only after an hour: "p.m.", "o'clock". */
  clockSuffixes: Grammar<When>;
  dayParts: Grammar<When>;
  /** Plainly a day or a time, whatever was asked. */
  evident: Grammar<When>;
  /** A day or a time only when one was asked for. */
  bareDays: Grammar<When>;
  bareTimes: Grammar<When>;
}

/**
 * `yes` and `no` are outright. `good` and `bad` are judgements, which a `not` before them turns round. `change` asks for
 * something else, `but` limits what came before, and `none` is a set phrase that only looks like one of the others.
 */
export type Cue = "yes" | "no" | "good" | "bad" | "not" | "unsure" | "change" | "but" | "none";

/** A position counted from 1, or from the end if negative. */
export type Pick = number | "earliest" | "latest" | "middle" | "only";

export interface ReplyWords {
  cues: Grammar<Cue>;
  /** A yes only as the whole answer: "I do". */
  echoes: Phrases;
  /** What else a plain yes may hold. */
  consentPadding: Phrases;
  picks: Grammar<Pick>;
  /** Of two options, the one that is not in hand: "the other". */
  other: Phrases;
  /** After a pick, these leave no doubt that it is one: "the second one". */
  pickNouns: Phrases;
  /** After a pick, these make it something else: "the first of May". */
  notPicks: Phrases;
}

export interface SpellingWords {
  letterNames: Grammar<string>;
  /** Alfa, Bravo: letters only when several come in a row. */
  alphabet: Words;
  /** The "as in" of "B as in boy". */
  examples: Phrases;
  symbols: Grammar<string>;
  /** Talk about the spelling that is no part of it. */
  asides: Phrases;
  emailLeadIns: Phrases;
  /** `certain` introduces a name wherever it stands, `likely` if a capital follows, `asked` if a name was asked for. */
  nameLeadIns: Grammar<"certain" | "likely" | "asked">;
  afterNames: Phrases;
  /** What joins the parts of an answer: "and my last name is". */
  nameLinks: Phrases;
  nameParticles: Words;
  titles: Words;
}

export interface IntentWords {
  requests: Grammar<Request>;
  /** Requests only with a question mark: "sorry?". */
  askedRequests: Grammar<Request>;
  /** What else a request may hold. */
  requestPadding: Phrases;
  /** Asks for a person, even within a longer sentence. */
  personRequests: Phrases;
  /** True turns down what follows in the clause; false lifts that. */
  declines: Grammar<boolean>;
  /** Questions that want a fact, not a service (true), and the exceptions (false). */
  factQuestions: Grammar<boolean>;
  stopWords: Words;
  /** Longest first. */
  suffixes: readonly string[];
  /** Maps to concepts that all packs share. Routing gives `cancel`, `move`, `confirm` and `message` a meaning. */
  synonyms: Grammar<string>;
  /** What leads up to an action word in a claim. */
  claimLeadIns: Phrases;
  /** As written, in lower case: words that claim a change after a lead-in, and those that need none. */
  claimWords: readonly string[];
  claimVerbs: readonly string[];
  /** What follows an action word that opens a claim. */
  claimTails: Phrases;
  /** Earlier in the clause, these make it no claim. */
  claimHedges: Phrases;
  /** Statuses that begin with an action word: "booked up". */
  notClaims: Phrases;
}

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
