import fc from "fast-check";
import { expect, test } from "vitest";
import { englishRuns } from "../../src/language/index.ts";

const englishIn = (text: string, ownWords?: string[], language = "es") =>
  englishRuns(text, language, ownWords).flatMap((run) => (run.isEnglish ? [run.text] : []));

test.each([
  ["Reinicia el firewall y haz un backup.", ["firewall", "backup"]],
  ["¿Docker, GitHub o el software?", ["Docker", "GitHub", "software"]],
  ["Hay dos updates y un pull request de docker-compose.", ["updates", "pull request", "docker-compose"]],
  ["La red de Red Hat.", ["Red Hat"]],
])("finds the English in %j", (text, english) => {
  expect(englishIn(text)).toEqual(english);
});

test.each("script socket snapshot hosting network path Slack Streaming framework port PowerPoint".split(" "))(
  "knows %s by its spelling alone",
  (word) => {
    expect(englishIn(word)).toEqual([word]);
  },
);

test.each([
  ["words of both languages", "red real come once pan son sale pie fin mayor base control error date dime use mate"],
  ["rare spellings", "deshacer deshielo leer cooperar innato kilo kiwi hawaiano pymes chef golf reloj bíceps subrayar"],
  ["naturalised words", "internet web chat clic robots chips confort pizza hackear whatsappeo sándwich"],
  ["lost accents", "gestion conexion cuestion"],
  ["people", "Martha Esther Edith Vanessa Jessica Karla Erick Oswaldo Montserrat Xochitl Stephanie Myriam"],
  ["initials and sounds", "SSH HTTP DNS npm www PDFs mmm ummm"],
])("leaves %s in Spanish", (_, words) => {
  expect(englishIn(words)).toEqual([]);
});

test("takes a user's own words and phrases as they are, in any language but English", () => {
  expect(englishIn("Abre NAUTILUS, big  sur y el sur.", ["Nautilus", "Big Sur"])).toEqual(["NAUTILUS", "big  sur"]);
  expect(englishIn("Ponte la bata, Pantalones.", ["pan", "ponte, la"])).toEqual([]);
  expect(englishIn("Открой Nautilus", ["nautilus"], "ru")).toEqual(["Nautilus"]);
  expect(englishIn("Restart the firewall.", ["firewall"], "en")).toEqual([]);
});

test("loses nothing of any text", () => {
  const unit = fc.constantFrom("red", "hat", "backup", "ñ", " ", "-", "'", ", ", "3", "😀");
  fc.assert(
    fc.property(fc.string({ unit }), (text) => {
      expect(englishRuns(text, "es").reduce((joined, run) => joined + run.text, "")).toBe(text);
    }),
    { seed: 1 },
  );
});
