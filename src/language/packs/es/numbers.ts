import { grammar, numbered, phrases, words } from "../../grammar/grammar.ts";
import type { NumberWords } from "../../pack.ts";

/** Most speakers say "ce", "ci" and "z" as an s, and "veinti" as "venti". Many write them so. */
const asSaid = (entries: string) =>
  entries.replace(
    /\p{L}+/gu,
    (word) => `${word} ${word.replace(/c(?=[eiéí])|z/g, "s")} ${word.replace(/^veinti/, "venti")}`,
  );

const KINDS = `(adult/o/a/os/as|niñ/o/a/os/as|bebé//s|menor//es|amig/o/a/os/as|hij/o/a/os/as|herman/o/a/os/as|hombre//s|mujer//es)`;
const WHOSE = "(mi|mis|su|sus|nuestr/o/a/os/as|el|la|los|las)";

export const numbers: NumberWords = {
  cardinals: new Map([
    ...numbered(
      asSaid(`cero zero, uno un una, dos, tres, cuatro, cinco, seis, siete, ocho, nueve, diez, once, doce, trece, catorce,
      quince, dieciséis, diecisiete, dieciocho, diecinueve, veinte, veintiuno veintiún veintiuna, veintidós, veintitrés,
      veinticuatro, veinticinco, veintiséis, veintisiete, veintiocho, veintinueve`),
    ),
    ...numbered(asSaid("treinta, cuarenta, cincuenta, sesenta, setenta, ochenta, noventa"), 30, 10),
    ...numbered(
      asSaid(`cien ciento, doscientos doscientas docientos, trescientos trescientas trecientos, cuatrocientos cuatrocientas, quinientos quinientas,
      seiscientos seiscientas, setecientos setecientas, ochocientos ochocientas, novecientos novecientas`),
      100,
      100,
    ),
  ]),
  // Days of the month after the first are cardinals, and "cuarto" is a quarter of an hour.
  ordinals: new Map(numbered("primero", 1)),
  scales: new Map([...numbered("cientos cientas", 100), ...numbered("mil", 1e3), ...numbered("millón millones", 1e6)]),
  scaleLetters: new Map([...numbered("k", 1e3), ...numbered("m", 1e6)]),
  joiner: { word: "y", rooms: [10] },
  ordinalSuffixes: words("º ª o ero era ro ra er do da to ta mo ma vo va no na"),
  cardinalSuffixes: words(""),
  zeros: words(""),
  articles: words("un una"),
  soundsLike: new Map(),
  digitPlurals: new Map(numbered("ceros, unos, doses, treses, cuatros, cincos, seises, sietes, ochos, nueves")),
  repeats: new Map(numbered("doble, triple", 2)),
  digitLinks: words("guion y luego después"),
  ownNumber: phrases(
    "(este|el mismo) [mismo] (número|teléfono), (a|al) este, este mismo, (del|desde el) que (llamo|le llamo|estoy llamando)",
  ),
  areaCode: phrases("(lada|prefijo|clave|indicativo|código de área) [es]"),
  point: words("punto coma"),
  fractions: new Map(),
  andAHalf: phrases("y medi/o/a"),
  minus: words("menos negativo"),
  plus: words("más"),
  quantities: grammar([
    [0, "ningun/o/a, nadie"],
    [0.5, "medi/o/a"],
    [2, "un par, una pareja, amb/os/as"],
    [6, "media docena"],
    [10, "[una] decena"],
    [12, "[una] docena"],
    [16, "die/z/s y seis"],
    [17, "die/z/s y siete"],
    [18, "die/z/s y ocho"],
    [19, "die/z/s y nueve"],
    [24, "dos docenas"],
  ]),
  parties: grammar([[1, "(solo|solamente|nada más) (yo|para mí), yo sol/o/a"]]),
  idioms: phrases(
    "un (momento|momentito|segundo|segundito|poco), una vez, mil (gracias|disculpas), cada uno, primero que, (o|al|lo) menos",
  ),
  counted: phrases(`personas, persona, ${KINDS}, invitados, comensales, pacientes, pasajeros, boletos,
    entradas, lugares, plazas, habitaciones`),
  measured: phrases(
    "minutos, días, semanas, meses, años, noches, dólares, pesos, euros, por ciento, estrellas, kilómetros, veces, piso, opciones, cosas",
  ),
  countCues: phrases("para, somos, seremos, seríamos, grupo de"),
  formerCues: phrases("de"),
  people: grammar([
    [
      1,
      `yo, mí, ${WHOSE} (espos/o/a|marido|mujer|pareja|novi/o/a|amig/o/a|hij/o/a|niñ/o/a|bebé|herman/o/a|mamá|madre|papá|padre)`,
    ],
    [2, `${WHOSE} (padres|papás)`],
  ]),
  kindsOfPeople: phrases(`[${WHOSE}] ${KINDS}`),
  sums: phrases(`(y|más|con) [${WHOSE}]`),
};
