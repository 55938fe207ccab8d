import { describe, expect, test } from "vitest";
import { sentencesOf, takeSentences, withoutMarkup } from "../../src/language/index.ts";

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
    ["es", ["Hace 30 °C.", "Abrimos el sáb. de 9 a 14 h.", "Gracias."]],
    ["en", ["We open Sat. 9 to 1, at 9 a.m. March 5 too.", "Come (it is free. Really.) if you can."]],
    ["en", ["See [our prices. All of them](https://example.com/a).", "**Ready?**", "<b>Done.</b>", "Bye."]],
    ["en", ["Well . . . let me see.", "At 9 a.m.", "𝐁ring a card 😀."]],
    ["ru", ["Мы в г. Туле, на ул. Мира, д. 5, кв. 2.", "Врач А. В. Орлова ждёт вас, т. е. всё готово."]],
    ["ru", ["Это 500 руб. в час.", "Мы работаем с 2010 г.", "Возьмите полис и т. д.", "Записать вас?"]],
    ["ru", ["Скажите «Готово! Спасибо» и ждите.", "Тел. 123-45-67."]],
  ])("%s: %j, a character at a time", (language, expected) => {
    const found: string[] = [];
    let rest = "";
    for (const character of expected.join(" ").split("")) {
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

  test("a missing space does not join two sentences, nor split an address", () => {
    expect(sentencesOf("Let me check.We have one.", "en")).toEqual(["Let me check.", "We have one."]);
    expect(sentencesOf("It is kim.Ray@example.org today.", "en")).toHaveLength(1);
  });

  test("a bracket that is never closed holds sentences back only for a while", () => {
    expect(takeSentences(`(Oh. ${"It goes on. ".repeat(20)}`, "en").sentences.length).toBeGreaterThan(1);
  });

  test("a run with no space in it is not cut inside a character", () => {
    const [first] = sentencesOf(`a${"😀".repeat(600)}`, "en");
    expect(first).toMatch(/😀$/u);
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
  ["| Monday | 9 to 5 |", "Monday, 9 to 5"],
  ["|:---|---:|", ""],
  ["- [x] It&#39;s \\$5[1]", "It's $5"],
  ["1.) **Чистка**😀_зубов_", "Чистка зубов"],
  ["## Hours", "Hours"],
  ["See [our site](https://example.com) or <b>`call`</b> 😀.", "See our site or call."],
  ["kim_ray@example.com", "kim_ray@example.com"],
])("%s loses its markup", (text, plain) => expect(withoutMarkup(text)).toBe(plain));
