import { expect, test } from "vitest";
import type { Script } from "../../src/dialog/script.ts";
import { renderText } from "../../src/dialog/template.ts";
import { renderSentences } from "../../src/dialog/text.ts";
import { en, es, ru } from "./locales.ts";

const names = {
  day: "2026-03-04",
  tuesday: "2026-03-03",
  birth: "1984-05-23",
  time: "14:00",
  times: ["09:30", "13:00"],
  days: ["среда", { value: 5, label: "Пятница" }],
  branch: "el centro",
};

test.each([
  ["на {{ day | spoken }} в {{ time | spoken }}?", "на среду, четвёртое марта в два часа дня?"],
  ["до {{ day | spoken }}", "до среды, четвёртого марта"],
  ["к {{ day | spoken }}, к {{ time | spoken }}", "к среде, четвёртому марта, к двум часам дня"],
  ["С {{ day | spoken }}", "Со среды, четвёртого марта"],
  ["в {{ tuesday | spoken }}", "во вторник, третьего марта"],
  ["во {{ day | weekday }}", "в среду"],
  ["Ждём вас {{ tuesday | spoken }}.", "Ждём вас во вторник, третьего марта."],
  ["Это {{ day | spoken }}.", "Это среда, четвёртое марта."],
  [
    "Вы родились {{ birth | spoken }}",
    "Вы родились двадцать третьего мая тысяча девятьсот восемьдесят четвёртого года",
  ],
  ["после {{ times | spoken }}", "после девяти часов тридцати минут утра или часа дня"],
  ["на {{ days | spoken }}", "на среду или пятницу"],
  ["{% if day %}до {{ time | spoken }}{% endif %}", "до двух часов дня"],
  ["{% assign said = time | spoken %}перед {{ said }}", "перед двумя часами дня"],
  ['Нет {{ day | spoken: "genitive" }}', "Нет среды, четвёртого марта"],
  ['{{ 2 | spoken: "feminine" }}', "две"],
  ["через {{ 21 | spoken }} минуту", "через двадцать одну минуту"],
  ['{{ 3 | counted: "визит", "визита", "визитов" }}', "три визита"],
  ['через {{ 21 | counted: "минута", "минуты", "минут" }}', "через двадцать одну минуту"],
  ['на {{ 1 | counted: "гость", "гостя", "гостей" }}', "на одного гостя"],
  ['На {{ 21 | counted: "гость", "гостя", "гостей" }}', "На двадцать одного гостя"],
  ['на {{ 22 | counted: "гость", "гостя", "гостей" }}', "на двадцать два гостя"],
  ['на {{ 2 | counted: "гость", "гостя", "гостей" }}', "на двух гостей"],
  ['для {{ 21 | counted: "гость", "гостя", "гостей" }}', "для двадцати одного гостя"],
  ["На {{ 21 | spoken }} гостя", "На двадцать одного гостя"],
  ['{{ 2 | counted: "мужчина", "мужчины", "мужчин" }}', "два мужчины"],
  ['на {{ 1 | counted: "мужчина", "мужчины", "мужчин" }}', "на одного мужчину"],
  ['на {{ 1 | counted: "женщина", "женщины", "женщин" }}', "на одну женщину"],
  ["{{ 2 | spoken }} мужчины, на {{ 1 | spoken }} мужчину", "два мужчины, на одного мужчину"],
  ['{{ 1 | counted: "сутки", "суток", "суток" }}', "одни сутки"],
  ['на {{ 2 | counted: "сутки", "суток", "суток" }}', "на двое суток"],
  ['к {{ 3 | counted: "полные сутки", "полных суток", "полных суток" }}', "к трём полным суткам"],
  ["от {{ 1 | spoken }} суток, за {{ 3 | spoken }} суток", "от одних суток, за трое суток"],
  ['Нет {{ 2 | counted: "место", "места", "мест", "genitive" }}', "Нет двух мест"],
  ['Ждём {{ 21 | counted: "гость", "гостя", "гостей", "accusative" }}', "Ждём двадцать одного гостя"],
  ['{{ 2 | counted: "староста", "старосты", "старост", "masculine" }}', "два старосты"],
  ['к {{ "5" | counted: "новое место", "новых места", "новых мест" }}', "к пяти новым местам"],
])("%s", (template, text) => expect(renderText(template, { names, locale: ru })).toBe(text));

test.each([
  ["de {{ day | spoken }} a {{ tuesday | spoken }}", "del miércoles cuatro de marzo al martes tres de marzo"],
  ["El {{ day | spoken }}", "El miércoles cuatro de marzo"],
  ["a las {{ times[1] | spoken }}", "a la una de la tarde"],
  ["a la {{ time | spoken }}", "a las dos de la tarde"],
  ["{{ 21 | spoken }} personas", "veintiuna personas"],
  ['{{ 21 | counted: "día", "días" }}', "veintiún días"],
  ['{{ 21 | counted: "turista", "turistas", "masculine" }}', "veintiún turistas"],
  ["Son {{ times[1] | spoken }}", "Es la una de la tarde"],
  ["Ya son las {{ times[1] | spoken }}", "Ya es la una de la tarde"],
  ["Es {{ time | spoken }}", "Son las dos de la tarde"],
  ["Las opciones son {{ times[1] | spoken }} y otra", "Las opciones son la una de la tarde y otra"],
])("%s", (template, text) => expect(renderText(template, { names, locale: es })).toBe(text));

test.each([
  ["MX", "tres punto cinco"],
  ["ES", "tres coma cinco"],
  ["AR", "tres coma cinco"],
])("a Spanish decimal in %s", (region, text) =>
  expect(renderText("{{ 3.5 | spoken }}", { names, locale: { ...es, region } })).toBe(text),
);

test("a count in English", () => {
  const template = '{% for n in (1..2) %}{{ n | counted: "visit", "visits" }}. {% endfor %}';
  expect(renderText(template, { names, locale: en })).toBe("one visit. two visits. ");
  expect(renderText('{{ 2 | counted: "visit", "visits", "dative" }}', { names, locale: en })).toBe("two visits");
});

test.each([
  [ru, "Хорошо. С {{ day | spoken }} до {{ time | spoken }}?", ["среды, четвёртого марта", "двух часов дня"]],
  [es, "Bien. De {{ branch }}, el {{ day | spoken }}.", ["centro", "miércoles cuatro de marzo"]],
])("the spans of values follow their agreement: %#", (locale, text, values) => {
  const script = { languages: [locale.language] } as unknown as Script;
  const [, sentence] = renderSentences({ text, language: locale.language }, { names, locale }, script);
  expect(sentence?.values.map(([from, to]) => sentence.text.slice(from, to))).toEqual(values);
});
