import { toCardinal, toOrdinal } from "n2words/es-ES";
import { words } from "../../grammar/grammar.ts";
import type { Currency, Speech } from "../../speaking/speech.ts";
import { LETTER_NAMES } from "./spelling.ts";

const WEEKDAYS = "lunes martes miércoles jueves viernes sábado domingo".split(" ");
const MONTHS = "enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre".split(" ");
const MONEY: Record<Currency, [one: string, many: string, cent: string]> = {
  dollar: ["dólar", "dólares", "centavo"],
  peso: ["peso", "pesos", "centavo"],
  euro: ["euro", "euros", "céntimo"],
  pound: ["libra", "libras", "penique"],
};
const FEMININE =
  /(?:as?|ión|iones|dad|dades)$|^(?:noches?|tardes?|vez|veces|calles?|clases?|partes?|mujer|mujeres|fotos?)$/;
const MASCULINE =
  /^(?:d[ií]as?|problemas?|programas?|sistemas?|temas?|idiomas?|mapas?|síntomas?|camión|camiones|avión|aviones)$/;

/** "Uno" loses its ending before a masculine noun, "mil" and "millones". */
const shortened = (said: string) => said.replace(/veintiuno$/, "veintiún").replace(/uno$/, "un");

function cardinal(value: number, noun?: string): string {
  const isFeminine = noun !== undefined && FEMININE.test(noun) && !MASCULINE.test(noun);
  const said = toCardinal(value, { gender: isFeminine ? "feminine" : "masculine" }).replace(
    /\S*uno(?= mil)/g,
    shortened,
  );
  // The library says "millones" twice in a number above a thousand million.
  const mended = said.replace(/mil millones (.+) mill(?:ón|ones)/, "mil $1 millones");
  return noun ? shortened(mended) : mended;
}

function dayPart(hour: number): string {
  if (hour === 12) return "del mediodía";
  if (hour === 0 || hour >= 20) return "de la noche";
  return hour < 6 ? "de la madrugada" : hour < 12 ? "de la mañana" : "de la tarde";
}

export const speech: Speech = {
  yes: "sí",
  no: "no",
  cardinal,
  ordinal(value, suffix) {
    const said = toOrdinal(value, { gender: /[aª]$/.test(suffix) ? "feminine" : "masculine" });
    return suffix === "er" ? said.replace(/o$/, "") : said;
  },
  date: ({ year, month, day, dayOfWeek }, show) =>
    [
      "el",
      show.weekday && WEEKDAYS[dayOfWeek - 1],
      day === 1 ? "primero" : cardinal(day),
      "de",
      MONTHS[month - 1],
      show.year && `de ${cardinal(year)}`,
    ]
      .filter(Boolean)
      .join(" "),
  time(hour, minute, exact) {
    const minutes = minute === 15 ? "cuarto" : minute === 30 ? "media" : cardinal(minute);
    const clock = hour % 12 === 1 ? "la una" : `las ${cardinal(hour % 12 || 12)}`;
    return [clock, minute && `y ${minutes}`, exact && dayPart(hour)].filter(Boolean).join(" ");
  },
  money(whole, cents, currency) {
    const [one, many, cent] = MONEY[currency];
    const large = `${cardinal(whole, one)} ${whole && whole % 1e6 === 0 ? "de " : ""}${whole === 1 ? one : many}`;
    const small = `${cardinal(cents, cent)} ${cent}${cents === 1 ? "" : "s"}`;
    return cents ? (whole ? `${large} con ${small}` : small) : large;
  },
  list: (items) => new Intl.ListFormat("es", { type: "disjunction" }).format(items),
  letter: (letter) => LETTER_NAMES[letter]?.split(",")[0] ?? letter,
  symbols: {
    "@": "arroba",
    ".": "punto",
    _: "guion bajo",
    "-": "guion",
    "+": "más",
    "/": "barra",
    "%": "por ciento",
    "&": "y",
    "#": "número",
    point: "punto",
    minus: "menos",
    range: "a",
  },
  commonNouns: words("año cita correo día días hora mensaje momento noche número pedido punto semana vez"),
  groupMarks: ".,",
  timePrefix: "las? ",
  timeSuffix: " (?:horas|hrs?|hs?)\\b",
  rewrites: [
    [new RegExp(`\\b0?1(?= de (?:${MONTHS.join("|")}))`, "gi"), () => "primero"],
    [/(?<=\b[Ll]a)s? 1\b(?![.,:]\d)/g, () => " una"],
    [/\b(de|a) el\b/g, (_, preposition) => `${preposition}l`],
    [/\b([Ee]l) el\b/g, (_, article) => article],
  ],
  abbreviations: {
    "Dr.": "doctor",
    "Dra.": "doctora",
    "Sr.": "señor",
    "Sra.": "señora",
    "Srta.": "señorita",
    "Lic.": "licenciado",
    "Ud.": "usted",
    "Uds.": "ustedes",
    "Av.": "avenida",
    "Avda.": "avenida",
    "Col.": "colonia",
    "núm.": "número",
    "n.º": "número",
    "tel.": "teléfono",
    "Tel.": "teléfono",
    "ext.": "extensión",
    "min.": "minutos",
    "aprox.": "aproximadamente",
    "etc.": "etcétera",
    "p. ej.": "por ejemplo",
    "EE. UU.": "Estados Unidos",
  },
  titles: words("dr dra sr sra sres srta lic ing prof profa av avda col sta sto ej ee"),
  closingAbbreviations: words(`am pm m etc ud uds núm no tel ext min hrs hs aprox pág art depto dpto uu
    ene feb mar abr jun jul ago sep sept oct nov dic lun mié jue vie sáb dom`),
  timeZones: words(""),
  nameAbbreviations: words(""),
};
