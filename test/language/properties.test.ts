import fc from "fast-check";
import { describe, expect, test } from "vitest";
import * as language from "../../src/language/index.ts";
import type { Expect, Value } from "../../src/language/types.ts";
import { en, es } from "./locales.ts";

const RUNS = { seed: 7, numRuns: 200 };

const days = (from: string, to: string) =>
  fc.date({ min: new Date(from), max: new Date(to), noInvalidDate: true }).map((day) => day.toISOString().slice(0, 10));

const VALUES: [Expect, fc.Arbitrary<Value>][] = [
  ["yes_no", fc.boolean()],
  ["date", days("2025-01-01", "2029-01-01")],
  ["birth_date", days("1900-01-01", "2026-03-01")],
  ["time", fc.stringMatching(/^([01]\d|2[0-3]):[0-5]\d$/)],
  ["digits", fc.stringMatching(/^\d{1,12}$/)],
  [
    "number",
    fc.oneof(
      fc.integer(),
      fc.nat(2000),
      fc.nat(99999).map((cents) => cents / 100),
    ),
  ],
  ["phone", fc.stringMatching(/^\+(1[2-9]\d{9}|52[2-9]\d{9}|447[1-5]\d{8})$/)],
  ["email", fc.stringMatching(/^[a-z\d]{1,6}([._+-][a-z\d]{1,4})?@(gmail|[a-z]{2,6})\.(com|mx|co\.uk)$/)],
];

/** Text that is dense in what the grammars look for. */
const talk = fc
  .array(
    fc.constantFrom(
      ..."Dr. a.m. p. m. 9 1. 0 31 2026 $3.50 No. St. Monday May el la de y at the oh double no Yes! ¿Qué? ... ** @ \n , : - / 99999999999999999999999".split(
        " ",
      ),
    ),
    { maxLength: 30 },
  )
  .map((words) => words.join(" "));

describe.each([en, es])("in $language", (locale) => {
  test.each(VALUES)("a spoken %s is understood as the same value", (type, values) => {
    const readsBack = (value: Value) => {
      expect(language.understand(language.spoken(value, locale), { expect: type }, locale).value).toBe(value);
    };
    fc.assert(fc.property(values, readsBack), RUNS);
  });

  test("chunking does not change the sentences", () => {
    const isSame = (text: string, size: number) => {
      const found: string[] = [];
      let rest = "";
      for (let at = 0; at < text.length; at += size) {
        const taken = language.takeSentences(rest + text.slice(at, at + size), locale.language);
        found.push(...taken.sentences);
        rest = taken.rest;
      }
      expect([...found, ...language.sentencesOf(rest, locale.language)]).toEqual(
        language.sentencesOf(text, locale.language),
      );
    };
    const long = talk.map((text) => `${"and on, ".repeat(36)}${text}`);
    fc.assert(fc.property(fc.oneof(talk, long), fc.integer({ min: 1, max: 9 }), isSame), RUNS);
  });

  test("any text gets an answer, and is spoken without digits", () => {
    const types: Expect[] = [...VALUES.map(([type]) => type), "name", "choice", "open_ended"];
    const isHandled = (text: string) => {
      for (const type of types) {
        const { value } = language.understand(text, { expect: type }, locale);
        expect([value, language.mentioned(text, { expect: type }, locale)].join()).not.toMatch(/NaN/);
      }
      expect(language.speakable(text, locale)).not.toMatch(/\d/);
    };
    fc.assert(fc.property(fc.oneof(talk, fc.string({ unit: "grapheme" })), isHandled), RUNS);
  });
});
