// Russian numbers, alone and with the noun that they count.
import type { Figure, Place } from "../../speaking/speech.ts";
import { agreementOf, rankOf } from "./agreement.ts";
import { type Case, categoryOf, isDirect, type Noun, nounAfterNumber, phraseOf } from "./declension.ts";
import { askedCase, caseAt, governorOf, isAfterIn } from "./government.ts";
import { isPerson } from "./nouns.ts";
import { animateCardinal, cardinal, ordinal } from "./numerals.ts";

const feminine = (stem: string) => phraseOf([`${stem}ая`, `${stem}ых`, `${stem}ых`]);
const WHOLES = feminine("цел");
const PARTS = ["десят", "сот", "тысячн", "десятитысячн", "стотысячн", "миллионн"].map(feminine);

export const withNoun = (value: number, noun: Noun, inCase: Case) =>
  `${cardinal(value, inCase, noun.gender)} ${nounAfterNumber(noun, value, inCase)}`;

function decimal(whole: number, fraction: string, inCase: Case): string {
  const part = PARTS[fraction.length - 1];
  if (part) return `${withNoun(whole, WHOLES, inCase)} ${withNoun(Number(fraction), part, inCase)}`;
  return `${cardinal(whole, inCase)} запятая ${Array.from(fraction, (digit) => cardinal(Number(digit))).join(" ")}`;
}

export function number({ whole, fraction }: Figure, place: Place): string {
  if (fraction) return decimal(whole, fraction, caseAt(place));
  const rank = rankOf(whole, place);
  if (rank) return ordinal(whole, rank.inCase, rank.gender);
  const { inCase, gender, isAnimate } = agreementOf(whole, place);
  return isAnimate ? animateCardinal(whole, gender) : cardinal(whole, inCase, gender);
}

/** Where the noun is not written out, its form cannot choose between the cases of a preposition. */
function countCase(value: number, place: Place): Case {
  const inCase = caseAt(place);
  const isOne = categoryOf(value) === "one";
  if (inCase !== "accusative") return inCase;
  // "По одной штуке", but "по две штуки".
  if (!askedCase(place) && governorOf(place) === "по" && (isOne || value === 1000)) return "dative";
  // "В пяти километрах от метро".
  if (/^ (?:от|ходьбы|езды|пешком)(?![а-яё])/.test(place.after) && isAfterIn(place)) return "prepositional";
  return inCase;
}

/** "На двух гостей" and "на двадцать одного гостя", but "на двадцать два гостя". */
function peopleAsObject(value: number, noun: Noun): string {
  const isOne = categoryOf(value) === "one";
  if (!isOne && value > 4) return withNoun(value, noun, "accusative");
  // "Мужчину" and "женщину" have an accusative of their own.
  const hasOwnForm = isOne && /[ую]$/.test(noun.singular.accusative);
  const said = nounAfterNumber(noun, value, hasOwnForm ? "accusative" : "genitive");
  // An adjective follows the sense: "одного взрослого мужчину".
  return `${animateCardinal(value, noun.gender)} ${said.replace(/(?:ый|ой)(?= )/g, noun.gender === "masculine" ? "ого" : "$&")}`;
}

export function counted({ whole, fraction }: Figure, noun: Noun, place: Place): string {
  const inCase = countCase(fraction ? 2 : whole, place);
  if (!fraction)
    return inCase === "accusative" && isPerson(noun) ? peopleAsObject(whole, noun) : withNoun(whole, noun, inCase);
  if (fraction === "5" && whole === 1) {
    const direct = noun.gender === "feminine" ? "полторы" : "полтора";
    return `${isDirect(inCase) ? direct : "полутора"} ${nounAfterNumber(noun, 2, inCase)}`;
  }
  if (fraction === "5" && whole && categoryOf(whole) !== "one")
    return `${cardinal(whole, inCase, noun.gender)} с половиной ${nounAfterNumber(noun, whole, inCase)}`;
  return `${decimal(whole, fraction, inCase)} ${noun.singular.genitive}`;
}
