// Answers that stop half-way, mend themselves, or reach the reader misspelt.
import { describe, expect, test } from "vitest";
import { understand } from "../../src/language/index.ts";
import { en, es, ru } from "./locales.ts";
import { reads, VAGUE } from "./reads.ts";

test.each([
  ["twenty past", "time", en],
  ["at ten past", "time", en],
  ["five past", "time", en],
  ["ten to", "time", en],
  ["diez para las", "time", es],
  ["без пяти", "time", ru],
  ["без десяти минут", "time", ru],
  ["June third nineteen hundred", "birth_date", en],
  ["tres de junio de mil novecientos", "birth_date", es],
  ["третьего июня тысяча девятьсот", "birth_date", ru],
  ["March 2 0", "birth_date", en],
] as const)("%s is unfinished", (text, type, locale) => {
  expect(understand(text, { expect: type }, locale)).toMatchObject({ value: null, complete: false });
});

describe("times", () => {
  reads("time", en, [
    ["twenty past is fine", null],
    ["ten after all", "10:00"],
    ["three thirty, no, forty five", "15:45"],
    ["three thirty pm, sorry, quarter past", "15:15"],
    ["three thirty, no, fifteen", ["15:15", "15:00"]],
    ["three thirty, no, ten", "10:00"],
    ["three thirty, no, ten past four", "16:10"],
    ["for thirty", "16:30"],
    ["to thirty", "14:30"],
    ["at for forty five", "16:45"],
    ["for ten", "10:00"],
    ["for 15:30", "15:30"],
  ]);
  reads("time", es, [
    ["a las tres y media, no, y cuarto", "15:15"],
    ["las tres treinta, no, cuarenta y cinco", "15:45"],
    ["a las cuatro y pico", VAGUE],
  ]);
  reads("time", ru, [
    ["в 10 минут 6", "17:10"],
    ["в три тридцать, нет, сорок пять", "15:45"],
    ["без двадцати пять", "16:40"],
    ["в начале пятого", VAGUE],
  ]);
});

describe("days", () => {
  reads("date", en, [
    ["March 2 0", "2026-03-20"],
    ["March 2 1", ["2026-03-02", "2026-03-21"]],
    ["Friday next", "2026-03-13"],
    ["Friday next week", "2026-03-13"],
    ["not Friday, next Monday", "2026-03-09"],
    ["the twenty first, no, second", ["2026-03-02", "2026-03-22"]],
    ["March 21st, no, April 2nd", "2026-04-02"],
    ["the twenty, uh, first", "2026-03-21"],
    ["in the morning", VAGUE],
  ]);
  reads("date", es, [
    ["por la mañana", VAGUE],
    ["mañana por la mañana", "2026-03-03"],
    ["el veintiuno, no, el tres", "2026-03-03"],
  ]);
  reads("date", ru, [
    ["пятое ноль пятое", "2026-05-05"],
    ["десятого ноль четвёртого", "2026-04-10"],
    ["5.05", "2026-05-05"],
    ["двадцать первого, нет, второго", ["2026-03-02", "2026-03-22"]],
    ["в начале пятого", null],
  ]);
  reads("birth_date", ru, [["пятое ноль пятое 1985", "1985-05-05"]]);
});

describe("numbers", () => {
  reads("number", en, [
    ["table for to", 2],
    ["to people", 2],
    ["for adults", null],
    ["I want to", null],
    ["twenty, uh, five", 25],
    ["twenty, uh, thirty", [20, 30]],
    ["double five", 55],
  ]);
  reads("number", es, [["treinta y, eh, cinco", 35]]);
  reads("number", ru, [["двадцать, ээ, пять", 25]]);
  reads({ expect: "digits", length: 4 }, en, [
    ["one to three for", "1234"],
    ["it's for one two three", null],
    ["one two three or", null],
  ]);
});

describe("contacts", () => {
  reads("phone", en, [
    ["555 0132 area code 415", "+14155550132"],
    ["area code 415, 555 0132", "+14155550132"],
    ["415 555 0132, the area code is 415", "+14155550132"],
    ["212 555 0132, sorry, area code 415", null],
  ]);
  reads("phone", es, [["12 34 56 78, lada 55", "+525512345678"]]);
  reads("phone", ru, [["123 45 67, код 495", "+74951234567"]]);
  reads("email", en, [
    ["jay oh en at gmail dot com", "jon@gmail.com"],
    ["jay at gmail dot com", "jay@gmail.com"],
  ]);
});
