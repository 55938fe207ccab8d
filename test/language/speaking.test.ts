import { describe, expect, test } from "vitest";
import { sentencesOf, speakable, spoken, takeSentences, withoutMarkup } from "../../src/language/index.ts";
import { en, es } from "./locales.ts";

describe("sentences", () => {
  test.each([
    [
      "en",
      ["Mrs. Ray and Dr. Wu come at 8 a.m., for $4.25.", "Write to k.ray@example.org or see www.example.org/a.b!"],
    ],
    ["en", ["It is at 9 a.m.", "Shall I book it?"]],
    ["en", ["Come at 9 a.m. Monday to 12 Main St.", "We are upstairs."]],
    ["en", ["No.", 'J. K. Lee said "Hi!" to me.']],
    ["es", ["Con la Dra. Ruiz a las 3 p. m.", "¿Le va bien?"]],
  ])("%s: %j, a character at a time", (language, expected) => {
    const found: string[] = [];
    let rest = "";
    for (const character of expected.join(" ")) {
      const taken = takeSentences(rest + character, language);
      found.push(...taken.sentences);
      rest = taken.rest;
    }
    expect([...found, ...sentencesOf(rest, language)]).toEqual(expected);
  });

  test("a sentence is released as soon as it has plainly ended", () => {
    expect(takeSentences("Hello.", "en").sentences).toEqual([]);
    expect(takeSentences("Hello. ", "en").sentences).toEqual(["Hello."]);
    expect(takeSentences("At 9 a.m. Sh", "en")).toEqual({ sentences: ["At 9 a.m."], rest: "Sh" });
  });

  test("line breaks end list items", () => {
    expect(sentencesOf("Days:\n1. Monday\n- Friday", "en")).toEqual(["Days:", "1. Monday", "- Friday"]);
  });

  test("an overlong sentence breaks at a comma", () => {
    const [first, second] = [`${"so ".repeat(80)}long,`, `${"and on ".repeat(20)}it goes.`];
    expect(sentencesOf(`${first} ${second}`, "en")).toEqual([first, second]);
  });
});

test.each([
  ["It is **Monday!", "It is Monday!"],
  ["- a _quick_ visit", "a quick visit"],
  ["## Hours", "Hours"],
  ["See [our site](https://example.com) or <b>`call`</b> 😀.", "See our site or call."],
  ["kim_ray@example.com", "kim_ray@example.com"],
])("%s loses its markup", (text, plain) => expect(withoutMarkup(text)).toBe(plain));

describe("speakable text", () => {
  test.each([
    [
      "$8.75 at 2:00, call 555-0199",
      "eight dollars and seventy-five cents at two o'clock, call five five five, zero one nine nine",
    ],
    ["On 2026-03-05 at 16:30.", "On Thursday, March fifth at four thirty p.m."],
    ["Dr. Wu, 12 Main St. on March 5, 2026", "Doctor Wu, twelve Main Street on March fifth, twenty twenty-six"],
    ["The 3rd is 20% off 1,200.", "The third is twenty percent off one thousand two hundred."],
    ["Open 9-5.", "Open nine to five."],
    ["$1.5 million", "one million five hundred thousand dollars"],
    ["k.ray@example.org", "k dot ray at example dot org"],
    ["Nothing to change, is there?", "Nothing to change, is there?"],
  ])("%s", (text, said) => expect(speakable(text, en)).toBe(said));

  test.each([
    ["21 días, 1 persona y 21 horas", "veintiún días, una persona y veintiuna horas"],
    ["a las 13:30 con la Dra. Ruiz", "a la una y media de la tarde con la doctora Ruiz"],
    ["Son $21.50.", "Son veintiún pesos con cincuenta centavos."],
    ["el 1 de marzo, en el 3er piso", "el primero de marzo, en el tercer piso"],
  ])("%s", (text, said) => expect(speakable(text, es)).toBe(said));
});

test.each<[unknown, string, string]>([
  ["2026-03-05", "Thursday, March fifth", "el jueves cinco de marzo"],
  ["1984-05-01", "May first, nineteen eighty-four", "el primero de mayo de mil novecientos ochenta y cuatro"],
  ["09:30", "nine thirty a.m.", "las nueve y media de la mañana"],
  ["030", "zero three zero", "cero tres cero"],
  [
    "an_4@example.org",
    "A, N, underscore, four, at example dot org",
    "a, ene, guion bajo, cuatro, arroba example punto org",
  ],
  [[1, { value: 2 }, { value: "x", label: "8" }], "one, two or 8", "uno, dos u 8"],
  [true, "yes", "sí"],
  ["Kim Ray", "Kim Ray", "Kim Ray"],
  [null, "", ""],
])("%j is spoken", (value, english, spanish) => {
  expect([spoken(value, en), spoken(value, es)]).toEqual([english, spanish]);
});

test("a phone number of the region is spoken without its country code", () => {
  expect(spoken("+12025550144", en)).toBe("two zero two, five five five, zero one four four");
});
