import { toCardinal, toOrdinal } from "n2words/ru-RU";
import { words } from "../../grammar/grammar.ts";
import type { Currency, Speech } from "../../speaking/speech.ts";

const WEEKDAYS = "понедельник вторник среда четверг пятница суббота воскресенье".split(" ");
const MONTHS = "января февраля марта апреля мая июня июля августа сентября октября ноября декабря".split(" ");
const LETTERS = "эй,би,си,ди,и,эф,джи,эйч,ай,джей,кей,эл,эм,эн,оу,пи,кью,ар,эс,ти,ю,ви,дабл ю,икс,уай,зет".split(",");
const MONEY: Record<Currency, string> = {
  dollar: "доллар доллара долларов",
  euro: "евро евро евро",
  peso: "песо песо песо",
  pound: "фунт фунта фунтов",
};
const PLURALS = new Intl.PluralRules("ru");

function counted(value: number, forms: string, gender: "masculine" | "feminine" = "masculine"): string {
  return `${toCardinal(value, { gender })} ${forms.split(" ")[["one", "few", "many"].indexOf(PLURALS.select(value))]}`;
}

const dayPart = (hour: number) => (hour < 4 ? "ночи" : hour < 12 ? "утра" : hour < 17 ? "дня" : "вечера");

export const speech: Speech = {
  yes: "да",
  no: "нет",
  cardinal: (value) => toCardinal(value),
  ordinal: (value) => toOrdinal(value),
  date: ({ year, month, day, dayOfWeek }, show) =>
    [
      show.weekday && `${WEEKDAYS[dayOfWeek - 1]},`,
      toOrdinal(day)
        .replace(/ий$/, "ье")
        .replace(/[ыо]й$/, "ое"),
      MONTHS[month - 1],
      show.year &&
        `${toOrdinal(year)
          .replace(/ий$/, "ьего")
          .replace(/[ыо]й$/, "ого")} года`,
    ]
      .filter(Boolean)
      .join(" "),
  time: (hour, minute, exact) =>
    [
      counted(hour % 12 || 12, "час часа часов"),
      minute && counted(minute, "минута минуты минут", "feminine"),
      exact && dayPart(hour),
    ]
      .filter(Boolean)
      .join(" "),
  money: (whole, cents, currency) =>
    counted(whole, MONEY[currency]) + (cents ? ` ${counted(cents, "цент цента центов")}` : ""),
  list: (items) => new Intl.ListFormat("ru", { type: "disjunction" }).format(items),
  letter: (letter) => LETTERS[letter.charCodeAt(0) - 97] ?? letter,
  symbols: {
    "@": "собака",
    ".": "точка",
    _: "нижнее подчёркивание",
    "-": "дефис",
    "+": "плюс",
    "/": "слэш",
    "%": "процентов",
    "&": "и",
    "#": "номер",
    point: "запятая",
    minus: "минус",
    range: "до",
  },
  commonNouns: words(""),
  groupMarks: " \u00a0\u202f",
  timePrefix: "",
  timeSuffix: "",
  rewrites: [],
  abbreviations: { "ул.": "улица", "кв.": "квартира", "тел.": "телефон", "т. е.": "то есть" },
  titles: words("ул кв тел"),
  closingAbbreviations: words("руб коп г мин"),
  timeZones: words(""),
  nameAbbreviations: words(""),
};
