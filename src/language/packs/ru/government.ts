// Which case the words before a value ask for.

import { words } from "../../grammar/grammar.ts";
import { fold } from "../../grammar/tokens.ts";
import { CASES, type Place } from "../../speaking/speech.ts";
import type { Case } from "./declension.ts";
import { COUNTED, MONTHS, WEEKDAY_WORDS } from "./nouns.ts";
import { NUMERAL_WORDS } from "./numerals.ts";

const taking = (cases: readonly Case[], list: Iterable<string>) => [...list].map((word) => [word, cases] as const);

/** Their object is an amount, and never a date. */
export const AMOUNT_VERBS = words(`займёт занимает стоит стоят стоить составляет составит длится продлится подождите
  подождать ждать заплатить оплатить внести получите вернём`);

/** The cases that each word takes, the likeliest first. The accusative of a person is the genitive. */
const GOVERNORS = new Map([
  ...taking(
    ["genitive"],
    words(`до от из без у для около после кроме вместо более менее больше меньше свыше старше младше моложе раньше позже
      позднее ранее дольше дороже дешевле выше ниже порядка среди против возле напротив накануне насчёт течение протяжении
      районе пределах размере количестве возрасте радиусе хватит начала конца`),
  ),
  ...taking(["genitive", "instrumental"], words("с со")),
  ...taking(["dative"], words("к ко согласно благодаря")),
  ...taking(["accusative", "prepositional", "genitive"], words("в во на")),
  ...taking(["accusative", "dative"], words("по")),
  ...taking(
    ["accusative", "genitive"],
    [...words("через про спустя выбрали выбрать предложить предлагаю виду"), ...AMOUNT_VERBS],
  ),
  ...taking(["accusative", "genitive", "instrumental"], words("за под")),
  ...taking(["instrumental"], words("между перед над")),
  ...taking(["prepositional"], words("о об обо при")),
]);

const LINKS = new Set(["или", "и", "либо", ",", "-", "–"]);
/** These stand between a preposition and its value without changing the case. */
const MODIFIER =
  /^(?:примерно|приблизительно|ровно|минус|плюс|−|(?:следующ|ближаиш|будущ|прошл|последн|кажд)[а-я]{2,3}|эт(?:у|от|ои))$/;
const VALUE_WORDS = new Set(
  [...NUMERAL_WORDS, ...WEEKDAY_WORDS, ...MONTHS, ...COUNTED.keys(), ...LINKS, "утра", "вечера"].map(fold),
);
const NUMBER = /^\d|^(?:перв|втор|треть|четверт|пят|шест|седьм|восьм|девят|десят|.+дцат)[оеы](?:е|го|му?)?$/;
/** The rest of a list, up to its last item. */
const LIST_GOES_ON = /^(?: [а-яё.]+)?(?:, \d[^,]*)* (?:или|и|либо) \d/;

/** The word that decides the case, folded. It reaches over the earlier items of a list. */
export function governorOf({ before, after }: Place): string {
  // As `fold` does for Russian, at a fraction of its cost: this runs for every number.
  const back = (
    before
      .toLowerCase()
      .replaceAll("ё", "е")
      .replaceAll("й", "и")
      .match(/[а-яa-z]+|\d+(?:[:.]\d+)*|\S/g) ?? []
  ).reverse();
  const [last = ""] = back;
  const isInSeries = last === "," ? LIST_GOES_ON.test(after) : LINKS.has(last) && !/ [-–] $/.test(before);
  const isPassed = (word: string) =>
    MODIFIER.test(word) || (isInSeries && (VALUE_WORDS.has(word) || NUMBER.test(word)));
  // A range is two items and no more.
  const isRange = last === "-" || last === "–";
  return back.find((word) => !isPassed(word) || (isRange && word === ",")) ?? "";
}

export const askedCase = ({ forms }: Place) => CASES.find((name) => forms?.includes(name));

/** Empty where nothing governs. */
export function casesAt(place: Place): readonly Case[] {
  const asked = askedCase(place);
  return asked ? [asked] : (GOVERNORS.get(governorOf(place)) ?? []);
}

export const caseAt = (place: Place): Case => casesAt(place)[0] ?? "nominative";

export const isAfterIn = (place: Place) => /^во?$/.test(governorOf(place));
