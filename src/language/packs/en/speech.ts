import { toCardinal, toOrdinal } from "n2words/en-US";
import { words } from "../../grammar/grammar.ts";
import type { Currency, Speech } from "../../speaking/speech.ts";

const WEEKDAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday".split(" ");
const MONTHS = "January February March April May June July August September October November December".split(" ");
const MONTH = `(?:${MONTHS.join("|")})`;
const SHORT_MONTH = "Jan|Feb|Mar|Apr|Jun|Jul|Aug|Sept?|Oct|Nov|Dec";
const CENTS: Record<Currency, [string, string]> = {
  dollar: ["cent", "cents"],
  euro: ["cent", "cents"],
  peso: ["centavo", "centavos"],
  pound: ["penny", "pence"],
};

const pair = (value: number) => (value < 10 ? `oh ${toCardinal(value)}` : toCardinal(value));

function year(value: number): string {
  if (value < 1100 || value % 1000 < 10) return toCardinal(value);
  return `${toCardinal(Math.floor(value / 100))} ${value % 100 ? pair(value % 100) : "hundred"}`;
}

export const speech: Speech = {
  yes: "yes",
  no: "no",
  cardinal: (value) => toCardinal(value),
  ordinal: (value) => toOrdinal(value),
  date: (day, show) =>
    [
      show.weekday && WEEKDAYS[day.dayOfWeek - 1],
      `${MONTHS[day.month - 1]} ${toOrdinal(day.day)}`,
      show.year && year(day.year),
    ]
      .filter(Boolean)
      .join(", "),
  time(hour, minute, exact) {
    const clock = toCardinal(hour % 12 || 12) + (minute ? ` ${pair(minute)}` : "");
    if (exact) return `${clock} ${hour < 12 ? "a.m." : "p.m."}`;
    return minute ? clock : `${clock} o'clock`;
  },
  money(whole, cents, currency) {
    const large = `${toCardinal(whole)} ${currency}${whole === 1 ? "" : "s"}`;
    const small = `${toCardinal(cents)} ${CENTS[currency][cents === 1 ? 0 : 1]}`;
    return cents ? (whole ? `${large} and ${small}` : small) : large;
  },
  list: (items) => new Intl.ListFormat("en-GB", { type: "disjunction" }).format(items),
  letter: (letter) => letter.toUpperCase(),
  symbols: {
    "@": "at",
    ".": "dot",
    _: "underscore",
    "-": "dash",
    "+": "plus",
    "/": "slash",
    "%": "percent",
    "&": "and",
    "#": "number",
    point: "point",
    minus: "minus",
    range: "to",
  },
  commonNouns: words(""),
  groupMarks: ",",
  timePrefix: "",
  timeSuffix: " o['’]clock",
  rewrites: [
    [
      new RegExp(`\\b(${SHORT_MONTH})\\.?(?= \\d)`, "g"),
      (short, start) => MONTHS.find((month) => month.startsWith(start)) ?? short,
    ],
    [
      new RegExp(`(?<=\\b(?:${MONTH}(?: \\d\\d?(?:st|nd|rd|th)?)?,?|[Ii]n|[Ss]ince) )(?:19|20)\\d\\d\\b`, "g"),
      (digits) => year(Number(digits)),
    ],
    [new RegExp(`(?<=\\b${MONTH} )(?:0?[1-9]|[12]\\d|3[01])\\b(?![:.]\\d)`, "g"), (day) => toOrdinal(Number(day))],
    [/\b(Dr|St)\.(?= \p{Lu})/gu, (_, short) => (short === "Dr" ? "Doctor" : "St.")],
    [/(?<=[\p{Lu}\d][\p{L}\d]{1,30} )(?<!\b(?:At|In|To|On|The) )St\b\.?/gu, () => "Street"],
    [/\bSt\.(?= \p{Lu})/gu, () => "Saint"],
    [/\bNo\.(?= ?\d)/g, () => "number"],
    [/\b24\/7\b/g, () => "twenty-four seven"],
  ],
  abbreviations: {
    "Mr.": "Mister",
    "Mrs.": "Missus",
    "Ms.": "Miz",
    "Prof.": "Professor",
    "Jr.": "Junior",
    "Ave.": "Avenue",
    "Blvd.": "Boulevard",
    "Rd.": "Road",
    "Ste.": "Suite",
    "Apt.": "Apartment",
    "appt.": "appointment",
    "approx.": "approximately",
    "ext.": "extension",
    "min.": "minutes",
    "hrs.": "hours",
    "etc.": "et cetera",
    "e.g.": "for example",
    "i.e.": "that is",
    "vs.": "versus",
  },
  titles: words("mr mrs ms prof rev mt vs eg ie approx"),
  closingAbbreviations:
    words(`am pm etc inc ltd co corp jr sr no ave blvd rd ste apt appt ext min hr hrs dept tel ft oz lb lbs
    jan feb mar apr jun jul aug sep sept oct nov dec mon tue tues wed thu thur thurs fri`),
  timeZones: words("eastern central mountain pacific est edt cst cdt mst mdt pst pdt et ct pt gmt utc"),
  nameAbbreviations: words("dr st"),
};
