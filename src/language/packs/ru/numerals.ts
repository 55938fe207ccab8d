// Russian numerals in every case. The library knows only the nominative.
import { toCardinal, toOrdinal } from "n2words/ru-RU";
import { adjective, byCase, type Case, type Gender, type Noun, nounAfterNumber, nounOf } from "./declension.ts";

const IRREGULAR = `ноль ноля нолю ноль нолём ноле
  один одного одному один одним одном
  одна одной одной одну одной одной
  одно одного одному одно одним одном
  одни одних одним одни одними одних
  двое двух двум двое двумя двух
  трое трёх трём трое тремя трёх
  четверо четырёх четырём четверо четырьмя четырёх
  два двух двум два двумя двух
  две двух двум две двумя двух
  три трёх трём три тремя трёх
  четыре четырёх четырём четыре четырьмя четырёх
  восемь восьми восьми восемь восемью восьми
  сорок сорока сорока сорок сорока сорока
  девяносто девяноста девяноста девяносто девяноста девяноста
  сто ста ста сто ста ста
  двести двухсот двумстам двести двумястами двухстах
  триста трёхсот трёмстам триста тремястами трёхстах
  четыреста четырёхсот четырёмстам четыреста четырьмястами четырёхстах`
  .split("\n")
  .map((line) => line.trim().split(" "));

function formsOf(word: string): string[] {
  const irregular = IRREGULAR.find(([nominative]) => nominative === word);
  if (irregular) return irregular;
  // Both halves of "пятьдесят" and "пятьсот" decline.
  const [, head, tail] = /^(.+ь)(десят|сот)$/.exec(word) ?? [];
  if (!head) return ["ь", "и", "и", "ь", "ью", "и"].map((ending) => word.slice(0, -1) + ending);
  const tails = tail === "сот" ? "сот сот стам сот стами стах" : "десят десяти десяти десят десятью десяти";
  return formsOf(head).map((form, i) => form + tails.split(" ")[i]);
}

/** The numbers that are one word. */
const SIMPLE = new Map(
  Array.from({ length: 901 }, (_, value) => value)
    .filter((value) => value < 20 || value % (value < 100 ? 10 : 100) === 0)
    .map((value) => [value, byCase(formsOf(toCardinal(value)))]),
);
const GENDERED: Readonly<Record<string, Record<Case, string>>> = {
  "1 feminine": byCase(formsOf("одна")),
  "1 neuter": byCase(formsOf("одно")),
  "2 feminine": byCase(formsOf("две")),
  ...Object.fromEntries(
    ["одни", "двое", "трое", "четверо"].map((word, i) => [`${i + 1} plural`, byCase(formsOf(word))]),
  ),
};
const SCALES: readonly (readonly [number, Noun])[] = [
  [1e9, nounOf(["миллиард", "миллиарда", "миллиардов"])],
  [1e6, nounOf(["миллион", "миллиона", "миллионов"])],
  [1e3, nounOf(["тысяча", "тысячи", "тысяч"])],
];

export const NUMERAL_WORDS: readonly string[] = [
  ...SIMPLE.values(),
  ...Object.values(GENDERED),
  ...SCALES.flatMap(([, { singular, many }]) => [singular, many]),
].flatMap((forms) => Object.values(forms));

export function cardinal(value: number, inCase: Case = "nominative", gender: Gender = "masculine"): string {
  const [size = 0, noun] = SCALES.find(([scale]) => value >= scale) ?? [];
  if (!noun && SIMPLE.has(value)) return (GENDERED[`${value} ${gender}`] ?? SIMPLE.get(value))?.[inCase] ?? "";
  const rest = value % (size || (value > 100 ? 100 : 10));
  const count = (value - rest) / size;
  const head = noun
    ? `${value < 2000 ? "" : `${cardinal(count, inCase, noun.gender)} `}${nounAfterNumber(noun, count, inCase)}`
    : cardinal(value - rest, inCase);
  return rest ? `${head} ${cardinal(rest, inCase, gender)}` : head;
}

/** The accusative before people, in which only a last word below five takes the genitive: "двадцать одного". */
export function animateCardinal(value: number, gender: Gender): string {
  const said = cardinal(value, "accusative", gender);
  const last = value % (value % 100 < 20 ? 100 : 10);
  if (!last || last > 4 || (last === 1 && gender === "feminine")) return said;
  return said.replace(/\S+$/, cardinal(last, "genitive"));
}

/** "Третий" alone has the soft endings. */
const SOFT: Readonly<Record<string, string>> = { ое: "ье", ая: "ья", ую: "ью", о: "ье", ы: "ьи" };

export function ordinal(value: number, inCase: Case, gender: Gender): string {
  const said = adjective(toOrdinal(value).replace(/^одна /, ""), inCase, gender);
  return said.replace(/(?<=трет)(?:ое|ая|ую|о|ы)/, (hard) => SOFT[hard] ?? hard);
}
