import { describe } from "vitest";
import { en, es, ru } from "./locales.ts";
import { reads } from "./reads.ts";

const choice = (...options) => ({ expect: "choice", options });
const times = (...values) => ({ expect: "time", options: values.map((value) => ({ value })) });

describe("an option that is named but not chosen", () => {
  reads(choice({ value: "cleaning" }, { value: "checkup" }, { value: "pain", examples: ["my tooth hurts"] }), en, [
    ["both", null],
    ["two", "checkup"],
    ["it's my first time", null],
    ["this is my first visit", null],
    ["it's my first time, a checkup please", "checkup"],
    ["last time", null],
    ["first let me check", null],
    ["let me check first", null],
    ["first, please", "cleaning"],
    ["I'll take the first", "cleaning"],
    ["later", null],
    ["what is a checkup", null],
    ["how much is a cleaning?", null],
    ["does a cleaning hurt", null],
    ["what about a checkup", "checkup"],
    ["can I get a checkup?", "checkup"],
    ["A cleaning. How much is it?", "cleaning"],
    ["I already had a cleaning", null],
    ["I already had a cleaning, so a checkup", "checkup"],
    ["my tooth doesn't hurt", null],
    ["my tooth is hurting and I can't eat", "pain"],
  ]);
  reads(
    choice({ value: "hours", examples: ["when are you open"] }, { value: "sleep", examples: ["I can't sleep"] }),
    en,
    [["I can't sleep", "sleep"]],
  );
  reads(choice({ value: "cleaning" }, { value: "new", label: "first consultation" }), en, [
    ["this is my first visit", "new"],
  ]);
  reads(choice({ value: "prices", examples: ["how much is it"] }, { value: "hours" }), en, [
    ["what are your prices", "prices"],
  ]);
  reads(choice({ value: "limpieza" }, { value: "revisión" }, { value: "dolor", examples: ["me duele la muela"] }), es, [
    ["ambas", null],
    ["es mi primera cita", null],
    ["primero déjeme ver", null],
    ["qué es una revisión", null],
    ["ya me hice una limpieza", null],
    ["no me duele la muela", null],
    ["no, me duele la muela", "dolor"],
    ["que sea una limpieza", "limpieza"],
  ]);
  reads(choice({ value: "маникюр" }, { value: "педикюр" }), ru, [
    ["маникюр не нужен", null],
    ["мне маникюра не надо", null],
    ["маникюр не нужен, педикюр", "педикюр"],
    ["маникюр я уже делала", null],
    ["что такое педикюр", null],
    ["это мой первый визит", null],
    ["насчёт маникюра", "маникюр"],
  ]);
});

describe("times on offer", () => {
  const offered = times("09:00", "11:30");
  reads(offered, en, [
    ["later", "11:30"],
    ["earlier please", "09:00"],
    ["I'll call later", null],
    ["do you have anything later", null],
    ["the first time", "09:00"],
    ["eleven", "11:30"],
    ["the eleven one", "11:30"],
    ["eleven o'clock", "11:00"],
    ["11:00", "11:00"],
    ["ten", "10:00"],
  ]);
  reads(offered, es, [
    ["más tarde", "11:30"],
    ["más temprano", "09:00"],
    ["llamo más tarde", null],
    ["la de las once", "11:30"],
    ["a las once en punto", "11:00"],
  ]);
  reads(offered, ru, [
    ["попозже", "11:30"],
    ["давайте пораньше", "09:00"],
    ["перезвоню попозже", null],
    ["в одиннадцать", "11:30"],
  ]);
  reads(times("11:30"), en, [["later", null]]);
  reads(times("11:00", "11:30"), en, [["eleven", "11:00"]]);
});
