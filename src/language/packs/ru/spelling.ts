import { grammar, phrases, words } from "../../grammar/grammar.ts";
import type { SpellingWords } from "../../spelling/words.ts";

/** The Latin letters, by their English and Latin names. The first name of each is the one that the agent says. */
export const LETTER_NAMES: Readonly<Record<string, string>> = {
  a: "эй, а",
  b: "би, бэ",
  c: "си, цэ",
  d: "ди, дэ",
  e: "е",
  f: "эф",
  g: "джи, гэ",
  h: "эйч, аш",
  i: "ай, и с точкой",
  j: "джей, жи",
  k: "кей, ка",
  l: "эль, эл",
  m: "эм",
  n: "эн",
  o: "оу, о",
  p: "пи, пэ",
  q: "кью, ку",
  r: "ар, эр",
  s: "эс",
  t: "ти, тэ",
  u: "ю, у",
  v: "ви, вэ",
  w: "дабл ю, дубль вэ",
  x: "икс, экс",
  y: "игрек, уай",
  z: "зет, зед",
};

export const spelling: SpellingWords = {
  letterNames: grammar(Object.entries(LETTER_NAMES)),
  alphabet: words(""),
  examples: phrases("как"),
  symbols: grammar([
    ["@", "собака, собачка"],
    [".", "точка"],
    ["_", "[нижнее] подчёркивание"],
    ["-", "дефис, тире"],
    ["+", "плюс"],
  ]),
  asides: phrases("[всё] слитно, без пробелов, маленькими [буквами], латиницей, буква, цифра, потом"),
  emailLeadIns: phrases("[моя] [электронная] почта, [мой] (адрес|имейл|емейл), это, пишите [на]"),
  nameLeadIns: grammar([
    ["certain", "(меня|его|её) зовут, (моё|его|её) имя, (моя|его|её) фамилия, на (имя|фамилию)"],
    ["likely", "это, я, говорит"],
    ["asked", "имя, фамилия, зовут"],
  ]),
  afterNames: phrases("беспокоит, говорит, звонит"),
  nameLinks: phrases("[а|и] (фамилия|отчество), по буквам, пишется"),
  nameParticles: words("де фон ван оглы кызы"),
  titles: words("господин госпожа доктор"),
};
