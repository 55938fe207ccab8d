// The nouns that a business counts most, whose gender and case need not be guessed from an ending.
import { MEN, type Noun, nounOf } from "./declension.ts";

/** Each entry is a stem with its endings after 1, 2 and 5, or the three forms in full. */
function lexicon(entries: string): ReadonlyMap<string, Noun> {
  const nouns = entries.split(/,\s*/).map((entry) => {
    const [stem = "", ...endings] = entry.split("/");
    return nounOf(endings.length ? endings.map((ending) => stem + ending) : entry.split(" "));
  });
  return new Map(
    nouns.flatMap((noun) => [...Object.values(noun.singular), ...Object.values(noun.many)].map((form) => [form, noun])),
  );
}

export const COUNTED = lexicon(`секунд/а/ы/, минут/а/ы/, час//а/ов, день дня дней, ноч/ь/и/ей, недел/я/и/ь, месяц//а/ев,
  год года лет, раз//а/, рубл/ь/я/ей, копе/йка/йки/ек, доллар//а/ов, процент//а/ов, человек//а/, гост/ь/я/ей,
  персон/а/ы/, пациент//а/ов, клиент//а/ов, врач//а/ей, ребён/ок/ка/ков, мест/о/а/, визит//а/ов, приём//а/ов, сеанс//а/ов,
  запис/ь/и/ей, штук/а/и/, заняти/е/я/й, посещени/е/я/й, ок/но/на/он, зуб//а/ов, грамм//а/ов, килограмм//а/ов,
  метр//а/ов, километр//а/ов, программ/а/ы/, половин/а/ы/, процедур/а/ы/, услуг/а/и/, таблет/ка/ки/ок, тысяч/а/и/, миллион//а/ов,
  сут/ки/ок/ок, мужчин/а/ы/, женщин/а/ы/, юнош/а/и/ей, коллег/а/и/`);

/** A number before one of these in the singular is its rank: "на 3 этаже". */
export const RANKED =
  lexicon(`этаж//а/ей, кабинет//а/ов, подъезд//а/ов, корпус//а/ов, класс//а/ов, ряд//а/ов, зал//а/ов,
  квартал//а/ов, век//а/ов, автобус//а/ов, маршрут//а/ов, курс//а/ов, лини/я/и/й, чис/ло/ла/ел, размер//а/ов`);

const PERSON =
  /(?:^| )(?:человек|гость|врач|ребёнок|взрослый|пассажир|мастер|участник|сотрудник|ученик|женщина|девушка|\S+(?:иент|тель|ист))$/;

export const isPerson = ({ singular: { nominative } }: Noun) => PERSON.test(nominative) || MEN.test(nominative);

export const WEEKDAYS = [
  "понедельник понедельника",
  "вторник вторника",
  "среда среды",
  "четверг четверга",
  "пятница пятницы",
  "суббота субботы",
  "воскресенье воскресенья",
].map((forms) => nounOf(forms.split(" ")).singular);

export const WEEKDAY_WORDS = WEEKDAYS.flatMap((forms) => Object.values(forms));

/** As they stand after a day. */
export const MONTHS = "января февраля марта апреля мая июня июля августа сентября октября ноября декабря".split(" ");
