import { numbered, phrases, words } from "../../grammar/grammar.ts";
import type { NumberWords } from "../../pack.ts";

export const numbers: NumberWords = {
  cardinals: new Map([
    ...numbered(`cero zero, uno un una, dos, tres, cuatro, cinco, seis, siete, ocho, nueve, diez, once, doce, trece, catorce,
      quince, dieciséis, diecisiete, dieciocho, diecinueve, veinte, veintiuno veintiún veintiuna, veintidós, veintitrés,
      veinticuatro, veinticinco, veintiséis, veintisiete, veintiocho, veintinueve`),
    ...numbered("treinta, cuarenta, cincuenta, sesenta, setenta, ochenta, noventa", 30, 10),
    ...numbered(
      `cien ciento, doscientos doscientas, trescientos trescientas, cuatrocientos cuatrocientas, quinientos quinientas,
      seiscientos seiscientas, setecientos setecientas, ochocientos ochocientas, novecientos novecientas`,
      100,
      100,
    ),
  ]),
  // Days of the month after the first are cardinals, and "cuarto" is a quarter of an hour.
  ordinals: new Map(numbered("primero", 1)),
  scales: new Map([...numbered("mil", 1e3), ...numbered("millón millones", 1e6)]),
  joiner: { word: "y", rooms: [10] },
  ordinalSuffixes: words("º ª ro ra er do da to ta mo ma vo va no na"),
  zeros: words(""),
  articles: words("un una"),
  repeats: new Map(numbered("doble, triple", 2)),
  digitLinks: words("guion y luego después"),
  point: words("punto coma"),
  minus: words("menos"),
  plus: words("más"),
  idioms: phrases(
    "un (momento|momentito|segundo|segundito|poco), una vez, mil (gracias|disculpas), cada uno, primero que, (o|al|lo) menos",
  ),
  counted:
    phrases(`personas, persona, adultos, adulto, niños, niñas, invitados, comensales, pacientes, pasajeros, boletos,
    entradas, lugares, plazas, habitaciones`),
  measured: phrases(
    "minutos, días, semanas, meses, años, noches, dólares, pesos, euros, por ciento, veces, piso, opciones, cosas",
  ),
  countCues: phrases("para, somos, seremos, seríamos, grupo de"),
};
