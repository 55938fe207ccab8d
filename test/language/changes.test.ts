import { describe, expect, test } from "vitest";
import { amended, asksForSame, inBusinessTime, namesSlot, pointsBack } from "../../src/language/index.ts";
import { EXPECTS } from "../../src/language/types.ts";
import { en, es, ru } from "./locales.ts";

const amends = (type, current, locale, rows) =>
  test.each(rows)(`${current} and "%s" is %s`, (text, wanted) =>
    expect(amended(text, { expect: type, current }, locale)).toBe(wanted),
  );

describe("part of a name", () => {
  amends("name", "Nora Cole", en, [
    ["no, the last name is spelled K O H L", "Nora Kohl"],
    ["my last name is Kohl", "Nora Kohl"],
    ["no, first name is Norah", "Norah Cole"],
    ["it's Kohl with a K", "Nora Kohl"],
    ["no, K-O-H-L", "Nora Kohl"],
    ["with an H", "Norah Cole"],
    ["no, Nora with an H", "Norah Cole"],
    ["it's not Cole, it's Hall", "Nora Hall"],
    ["Kohl, not Cole", "Nora Kohl"],
    ["no, it's Ann Lee", null],
    ["no, Norah Kohl", null],
    ["first name Ann, last name Lee", null],
    ["Ann, last name Lee", null],
    ["no, it's Bob", null],
    ["yes, Cole", null],
    ["no, Tuesday", null],
    ["no, the last name is wrong", null],
    ["cool", null],
    ["no, it's cold", null],
  ]);
  amends("name", "Sam Reed", en, [["no, the name is Reid", "Sam Reid"]]);
  amends("name", "Sara Smith", en, [["with an H", "Sarah Smith"]]);
  amends("name", "Sarah Lee", en, [["no H", "Sara Lee"]]);
  amends("name", "Nora", en, [["last name Kohl", "Nora Kohl"]]);
  amends("name", "Elena Vázquez", es, [
    ["no, el apellido es Velázquez", "Elena Velázquez"],
    ["con hache", "Helena Vázquez"],
    ["no, el nombre es Irene", "Irene Vázquez"],
    ["no, me llamo Ana López", null],
  ]);
  amends("name", "Наталья Петрова", ru, [
    ["нет, фамилия Ветрова", "Наталья Ветрова"],
    ["нет, Наталия", "Наталия Петрова"],
    ["нет, Анна Смирнова", null],
  ]);
});

describe("part of a time", () => {
  amends("time", "07:00", en, [
    ["no, p.m.", "19:00"],
    ["pm, not am", "19:00"],
    ["in the evening, not the morning", "19:00"],
    ["I meant in the evening", "19:00"],
    ["no, in the afternoon", null],
    ["do you have anything in the evening?", null],
    ["half an hour earlier", "06:30"],
    ["can we do an hour later?", "08:00"],
    ["push it back fifteen minutes", "07:15"],
    ["move it up by 20 minutes", "06:40"],
    ["make it half past", "07:30"],
    ["quarter to", "06:45"],
    ["no, 8 p.m.", null],
    ["I am", null],
    ["I called an hour earlier", null],
    ["I can't do an hour later", null],
    ["I'll be ten minutes late", null],
    ["a week later", null],
  ]);
  amends("time", "23:30", en, [["an hour later", null]]);
  amends("time", "09:00", { ...en, openRanges: [["08:00", "19:00"]] }, [["no, in the evening", null]]);
  amends("time", "08:00", es, [
    ["no, de la noche", "20:00"],
    ["media hora antes", "07:30"],
    ["una hora más tarde", "09:00"],
    ["mejor y media", "08:30"],
  ]);
  amends("time", "08:00", ru, [
    ["нет, вечера", "20:00"],
    ["на полчаса раньше", "07:30"],
    ["давайте на час позже", "09:00"],
    ["на 15 минут позже", "08:15"],
  ]);
});

describe("part of a date", () => {
  amends("date", "2026-05-12", en, [
    ["no, the 21st", "2026-05-21"],
    ["the 21st, not the 12th", "2026-05-21"],
    ["no, April", "2026-04-12"],
    ["April, not May", "2026-04-12"],
    ["anything in April?", null],
    ["the day after", "2026-05-13"],
    ["what about the day before?", "2026-05-11"],
    ["a week later", "2026-05-19"],
    ["the following week", "2026-05-19"],
    ["same day next week", "2026-05-19"],
    ["push it back two days", "2026-05-14"],
    ["the day after tomorrow", null],
    ["the week after next", null],
    ["no, June 3rd", null],
    ["an hour later", null],
  ]);
  amends("date", "2026-03-12", en, [["no, the 1st", "2026-04-01"]]);
  amends("date", "2026-05-12", es, [
    ["no, el 21", "2026-05-21"],
    ["no, de abril", "2026-04-12"],
    ["al día siguiente", "2026-05-13"],
    ["una semana después", "2026-05-19"],
    ["el mismo día de la semana que viene", "2026-05-19"],
  ]);
  amends("date", "2026-05-12", ru, [
    ["нет, двадцать первого", "2026-05-21"],
    ["нет, апреля", "2026-04-12"],
    ["на следующий день", "2026-05-13"],
    ["на неделю позже", "2026-05-19"],
  ]);
});

describe("part of a number or an address", () => {
  amends("phone", "+12025550142", en, [
    ["no, it ends in 43", "+12025550143"],
    ["my number ends in four three, not four two", "+12025550143"],
    ["the last four are 0144", "+12025550144"],
    ["the last digit is a nine", "+12025550149"],
    ["the area code is 415", "+14155550142"],
    ["43, not 42", "+12025550143"],
    ["no, 415 555 0199", null],
    ["555 0199, area code 415", null],
    ["my card ends in 43", null],
  ]);
  amends("digits", "48213", en, [["it starts with 5", "58213"]]);
  amends("phone", "+525512345678", es, [["no, termina en setenta y nueve", "+525512345679"]]);
  amends("phone", "+79161234567", ru, [["нет, последние две цифры 68", "+79161234568"]]);
  amends("number", 4, en, [
    ["one more person", 5],
    ["two fewer", 2],
    ["can you add two more", 6],
    ["one of us can't come", 3],
    ["one more question", null],
    ["two more minutes", null],
    ["five fewer", null],
    ["six people", null],
  ]);
  amends("number", 4, es, [
    ["una persona más", 5],
    ["somos dos menos", 2],
  ]);
  amends("number", 4, ru, [
    ["ещё один человек", 5],
    ["на два меньше", 2],
  ]);
  amends("address", "14 Elm Street, apartment 2", en, [
    ["no, number 40", "40 Elm Street, apartment 2"],
    ["40, not 14", "40 Elm Street, apartment 2"],
    ["no, apartment 3B", "14 Elm Street, apartment 3B"],
    ["no, 9 Oak Road", null],
    ["no, at 4", null],
    ["no, it's the 21st of April", null],
  ]);
  amends("address", "calle Mayor 14", es, [["no, el número 40", "calle Mayor 40"]]);
  amends("address", "улица Ленина, дом 14, квартира 2", ru, [["нет, дом сорок", "улица Ленина, дом 40, квартира 2"]]);
  amends("email", "ann@hotmail.com", en, [
    ["no, at gmail dot com", "ann@gmail.com"],
    ["it's gmail, not hotmail", "ann@gmail.com"],
    ["no, dot org", "ann@hotmail.org"],
    ["no, bob at gmail dot com", null],
    ["no, at five", null],
    ["no, ann dot lee", null],
  ]);
  amends("email", "ana@hotmail.com", es, [["no, arroba gmail punto com", "ana@gmail.com"]]);
  amends("email", "anna@mail.ru", ru, [["нет, собака яндекс точка ру", "anna@yandex.ru"]]);
});

test.each([
  ["same time", en, ["time"]],
  ["Friday, same time as before", en, ["time"]],
  ["the same day", en, ["date"]],
  ["anything else that day?", en, ["date"]],
  ["same day and time", en, ["date", "time"]],
  ["same name", en, ["name"]],
  ["same number", en, ["digits", "phone"]],
  ["the same number of people", en, ["number"]],
  ["with the same stylist", en, ["choice"]],
  ["same again", en, ["choice"]],
  ["not the same time", en, []],
  ["I'm busy that day", en, []],
  ["do you do same-day appointments", en, []],
  ["a la misma hora", es, ["time"]],
  ["el mismo día", es, ["date"]],
  ["lo de siempre", es, ["choice"]],
  ["me da lo mismo", es, []],
  ["в то же время", ru, ["time"]],
  ["к тому же мастеру", ru, ["choice"]],
])("%s keeps a slot as it was", (text, locale, kinds) => {
  expect(EXPECTS.filter((type) => asksForSame(text, { expect: type }, locale))).toEqual(kinds);
});

test.each([
  ["her then", "en", true],
  ["him please", "en", true],
  ["Okay, I'll go with her", "en", true],
  ["that one then", "en", true],
  ["let's do that", "en", true],
  ["not her", "en", false],
  ["tell her I called", "en", false],
  ["yes", "en", false],
  ["con ella entonces", "es", true],
  ["con ella no", "es", false],
  ["тогда давайте к ней", "ru", true],
  ["не к ней", "ru", false],
])("whether %s points back", (text, language, wanted) => expect(pointsBack(text, language)).toBe(wanted));

test.each([
  ["the day is wrong", "en", ["date"]],
  ["can I change the time", "en", ["time"]],
  ["you got my name wrong", "en", ["name"]],
  ["my name is wrong", "en", ["name"]],
  ["a different date", "en", ["date"]],
  ["wrong number of people", "en", ["number"]],
  ["the phone number isn't right", "en", ["phone"]],
  ["the day is fine but the time is wrong", "en", ["time"]],
  ["change the time to five", "en", []],
  ["wrong day, I said Friday", "en", []],
  ["change the name to Lee", "en", []],
  ["the name is wrong, it's Ann Lee", "en", []],
  ["don't change the time", "en", []],
  ["not at this time", "en", []],
  ["maybe another time", "en", []],
  ["maybe another day", "en", []],
  ["have a nice day", "en", []],
  ["sorry, wrong number", "en", []],
  ["la hora está mal", "es", ["time"]],
  ["quiero cambiar la fecha", "es", ["date"]],
  ["tal vez otro día", "es", []],
  ["время не то", "ru", ["time"]],
  ["вы неправильно записали фамилию", "ru", ["name"]],
  ["перезвоню в другой день", "ru", []],
])("which slot %s finds fault with", (text, language, kinds) => {
  expect(EXPECTS.filter((type) => namesSlot(text, type, language))).toEqual(kinds);
});

describe("a time in another zone", () => {
  const timezone = "America/New_York";

  test.each([
    ["11 am Pacific time", en, "14:00"],
    ["11 Central", en, "12:00"],
    ["eleven PST please", en, "14:00"],
    ["that's Pacific", en, "14:00"],
    ["11 UK time", en, "06:00"],
    ["11 Eastern", en, null],
    ["11 my time", en, null],
    ["11 at Pacific Grill", en, null],
    ["at 11, the Central branch", en, null],
    ["a las once, hora de Madrid", es, "05:00"],
    ["в одиннадцать по Москве", ru, "03:00"],
  ])("%s", (text, locale, wanted) => {
    expect(inBusinessTime(text, "11:00", undefined, { ...locale, timezone })).toBe(wanted);
  });

  test("the day decides, since clocks change on different days", () => {
    expect(inBusinessTime("11 UK time", "11:00", "2026-03-20", { ...en, timezone })).toBe("07:00");
  });

  test("nothing changes if the business's zone is not known", () => {
    expect(inBusinessTime("11 UK time", "11:00", undefined, en)).toBeNull();
  });
});
