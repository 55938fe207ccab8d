// The forms of Russian nouns and adjectives.
import { memoized } from "../../memo.ts";
import { CASES, type GENDERS } from "../../speaking/speech.ts";

export type Case = (typeof CASES)[number];
/** A noun with no singular, such as "сутки", is `plural`. */
export type Gender = (typeof GENDERS)[number] | "plural";

export interface Noun {
  gender: Gender;
  singular: Readonly<Record<Case, string>>;
  /** After 2, 3 and 4 in the nominative and accusative. */
  few: string;
  /** After a number from five up, so the nominative and accusative hold the genitive. */
  many: Readonly<Record<Case, string>>;
}

export const isDirect = (inCase: Case) => inCase === "nominative" || inCase === "accusative";

export const byCase = (forms: readonly string[]) =>
  Object.fromEntries(CASES.map((name, i) => [name, forms[i] ?? forms[0]])) as Record<Case, string>;

/** These decline as feminine nouns do, but a number agrees with them as masculine. */
export const MEN = /(?:мужчина|юноша|дедушка|папа|дядя|коллега|судья)$/;

/** Every form of a regular noun follows from the three that it takes after 1, 2 and 5: "день", "дня", "дней". */
export function nounOf([one = "", few = one, many = few]: readonly string[]): Noun {
  if (one === few) return { gender: "masculine", singular: byCase([one]), few, many: byCase([many]) };
  if (few === many && /[иы]$/.test(one)) return pluralNoun(one, many);
  const stem = few.slice(0, -1);
  const isSoft = /я$/.test(few) || (/[яь]$/.test(one) && !/[жчшщ]$/.test(stem));
  const [a, u, o] = isSoft ? ["я", "ю", "е"] : ["а", "у", /[жчшщц]$/.test(stem) ? "е" : "о"];
  const plural = byCase([many, many, `${stem}${a}м`, many, `${stem}${a}ми`, `${stem}${a}х`]);
  const where = stem + (stem.endsWith("и") ? "и" : "е");
  if (/[ая]$/.test(few)) {
    const singular = byCase([one, few, stem + u, one, `${stem}${o}м`, where]);
    return { gender: /[оеё]$/.test(one) ? "neuter" : "masculine", singular, few, many: plural };
  }
  const forms = one.endsWith("ь")
    ? [one, few, few, one, `${one}ю`, few]
    : [one, few, where, stem + u, `${stem}${o}й`, where];
  return { gender: MEN.test(one) ? "masculine" : "feminine", singular: byCase(forms), few, many: plural };
}

function pluralNoun(one: string, many: string): Noun {
  const stem = one.slice(0, -1) + (/[^гкхжчшщ]и$/.test(one) ? "я" : "а");
  const after = (direct: string) => byCase([direct, many, `${stem}м`, direct, `${stem}ми`, `${stem}х`]);
  return { gender: "plural", singular: after(one), few: many, many: after(many) };
}

const ADJECTIVE_ENDINGS = {
  masculine: byCase(["", "ого", "ому", "", "ым", "ом"]),
  neuter: byCase(["ое", "ого", "ому", "ое", "ым", "ом"]),
  feminine: byCase(["ая", "ой", "ой", "ую", "ой", "ой"]),
  plural: byCase(["ые", "ых", "ым", "ые", "ыми", "ых"]),
};

/** An adjective with a hard stem, from its nominative. */
export function adjective(word: string, inCase: Case, gender: Gender): string {
  const ending = ADJECTIVE_ENDINGS[gender][inCase];
  const stem = word.slice(0, -2);
  return ending ? stem + (/[кгхжчшщ]$/.test(stem) ? ending.replace("ы", "и") : ending) : word;
}

function adjectiveOf([one = "", few = one, many = few]: readonly string[]): Noun {
  const gender = /[ыи]е$/.test(one)
    ? "plural"
    : one.endsWith("я")
      ? "feminine"
      : one.endsWith("е")
        ? "neuter"
        : "masculine";
  const singular = byCase(CASES.map((inCase) => adjective(one, inCase, gender)));
  return {
    gender,
    singular,
    few,
    many: byCase(CASES.map((name) => (isDirect(name) ? many : adjective(one, name, "plural")))),
  };
}

/** A noun with the words that go with it: "свободное место", "минута разговора". */
export const phraseOf = memoized(declinedPhrase, (forms) => forms.join());

function declinedPhrase(forms: readonly string[]): Noun {
  const rows = forms.map((form) => form.split(" "));
  const parts = (rows[0] ?? []).map((_, i) => {
    const word = rows.map((row) => row[i] ?? "");
    return /[ыи]х$/.test(word.at(-1) ?? "") && word[0] !== word.at(-1) ? adjectiveOf(word) : nounOf(word);
  });
  const together = (number: "singular" | "many") =>
    byCase(CASES.map((inCase) => parts.map((part) => part[number][inCase]).join(" ")));
  const few = parts.map((part) => part.few).join(" ");
  return { gender: parts[0]?.gender ?? "masculine", singular: together("singular"), few, many: together("many") };
}

const PLURALS = new Intl.PluralRules("ru");
const CATEGORIES = Array.from({ length: 100 }, (_, value) => PLURALS.select(value));

/** "one" for 1 and 21, "few" for 2 and 34, "many" for 5 and 11. */
export const categoryOf = (value: number) => CATEGORIES[value % 100];

export function nounAfterNumber(noun: Noun, value: number, inCase: Case): string {
  const category = categoryOf(value);
  if (category === "one") return noun.singular[inCase];
  // "Ноль" and "тысяча" are nouns themselves, and keep the genitive.
  if (value % 1000 === 0) return noun.many.genitive;
  return category === "few" && isDirect(inCase) ? noun.few : noun.many[inCase];
}
