// Russian dates and times, in the case that their place asks for.
import { words } from "../../grammar/grammar.ts";
import type { Day, Place } from "../../speaking/speech.ts";
import { withNoun } from "./counting.ts";
import { type Case, nounOf } from "./declension.ts";
import { AMOUNT_VERBS, askedCase, caseAt, casesAt, governorOf, isAfterIn } from "./government.ts";
import { MONTHS, WEEKDAY_WORDS, WEEKDAYS } from "./nouns.ts";
import { ordinal } from "./numerals.ts";

const HOUR = nounOf(["час", "часа", "часов"]);
const MINUTE = nounOf(["минута", "минуты", "минут"]);

export const weekday = (dayOfWeek: number, place: Place) => WEEKDAYS[dayOfWeek - 1]?.[caseAt(place)] ?? "";

/** After these a date is named. Elsewhere, with no preposition, it says when: "ждём вас пятого марта". */
const NAMING = words(`это сегодня завтра послезавтра вчера дата день число рождения подходит подойдёт устроит устраивает
  сказали назвали услышал//а расслышал//а понял//а есть свободн/а/о/ы свободен значит ли вам остаётся осталось`);
const WEEKDAY_BEFORE = new RegExp(`(${WEEKDAY_WORDS.join("|")}),? $`, "i");
/** What follows a date that is the subject of its sentence. */
const PREDICATE = /^(?: \d{4} (?:года|г\.))?(?:$|[^ ]| [^а-яё\d]| (?:вам|или|подход|подойд|устро|свободн))/i;

/** The case of a date's day, or undefined where the date says when. */
export function dayCase({ before, ...rest }: Place): Case | undefined {
  // The day agrees with its weekday: "на среду, четвёртое марта".
  const name = WEEKDAY_BEFORE.exec(before);
  const place = { ...rest, before: before.slice(0, name?.index) };
  const governor = governorOf(place);
  if (!askedCase(place) && (isAfterIn(place) || AMOUNT_VERBS.has(governor))) return undefined;
  const opensSentence = !/^[\p{L}\d]/u.test(governor);
  const isNamed = name || NAMING.has(governor) || /[—–:-] $/.test(before);
  return casesAt(place)[0] ?? (isNamed || (opensSentence && PREDICATE.test(place.after)) ? "nominative" : undefined);
}

export function date({ year, month, day, dayOfWeek }: Day, place: Place): string {
  const inCase = dayCase(place);
  const name = dayOfWeek && WEEKDAYS[dayOfWeek - 1]?.[inCase ?? "accusative"];
  return [
    name && !inCase && (name === "вторник" ? "во" : "в"),
    name && `${name},`,
    ordinal(day, inCase ?? "genitive", "neuter"),
    MONTHS[month - 1],
    year && `${ordinal(year, "genitive", "masculine")} года`,
  ]
    .filter(Boolean)
    .join(" ");
}

const dayPart = (hour: number) => (hour < 4 ? "ночи" : hour < 12 ? "утра" : hour < 17 ? "дня" : "вечера");
/** Russian is written on the 24-hour clock, but an earlier hour than this may be a slip for the afternoon. */
const FIRST_PLAIN_HOUR = 7;

export function time(hour: number, minute: number, exact: boolean, place: Place): string {
  const inCase = caseAt(place);
  const clock = hour % 12 || 12;
  const hasDayPart = /^ (?:утра|дня|вечера|ночи)(?![а-яё])/.test(place.after);
  return [
    clock === 1 ? HOUR.singular[inCase] : withNoun(clock, HOUR, inCase),
    minute && withNoun(minute, MINUTE, inCase),
    !hasDayPart && (exact || hour >= FIRST_PLAIN_HOUR) && dayPart(hour),
  ]
    .filter(Boolean)
    .join(" ");
}
