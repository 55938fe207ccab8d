// A prompt is text that Whisper takes to have been said just before, and whose words and style it then favours.
import type { Expect } from "../../../language/types.ts";

type ByLanguage = { readonly [language: string]: string };

// Spelled out, because in figures Whisper loses count of a repeated digit. The question keeps it from skipping digits
// of the caller's that match the last ones here.
const DIGITS_EXAMPLE: ByLanguage = {
  en: "Two, one, eight, seven, zero, four. And yours?",
  es: "Dos, uno, ocho, siete, cero, cuatro. ¿Y el suyo?",
};
const DIGIT_NAMES: ByLanguage = {
  en: "zero one two three four five six seven eight nine",
  es: "cero uno dos tres cuatro cinco seis siete ocho nueve",
};
const WEEKDAY_ARTICLES: ByLanguage = { es: "el " };

/** Shows how to write the answer, or is "". */
export function examplePrompt(expect: Expect, language: string): string {
  return (isDigits(expect) && DIGITS_EXAMPLE[language]) || "";
}

/** Lists likely answers, each as a sentence of its own, or is "". */
export function answersPrompt(expect: Expect, hints: readonly string[], language: string): string {
  const answers = [
    ...hints,
    ...(isDigits(expect) ? (DIGIT_NAMES[language]?.split(" ") ?? []) : []),
    ...(expect === "date" ? days(language) : []),
    ...(expect === "date" || expect === "birth_date" ? months(language) : []),
  ];
  return answers
    .map((answer) => answer.trim().replace(/\.$/, ""))
    .filter(Boolean)
    .map((answer) => `${answer.charAt(0).toUpperCase()}${answer.slice(1)}.`)
    .join(" ");
}

function isDigits(expect: Expect): boolean {
  return expect === "digits" || expect === "phone";
}

function days(language: string): string[] {
  const relative = new Intl.RelativeTimeFormat(language, { numeric: "auto" });
  const weekday = new Intl.DateTimeFormat(language, { weekday: "long" });
  const article = WEEKDAY_ARTICLES[language] ?? "";
  const week = Array.from({ length: 7 }, (_, day) => article + weekday.format(new Date(2001, 0, 1 + day)));
  return [relative.format(0, "day"), relative.format(1, "day"), ...week];
}

function months(language: string): string[] {
  const name = new Intl.DateTimeFormat(language, { month: "long" });
  return Array.from({ length: 12 }, (_, month) => name.format(new Date(2001, month, 1)));
}
