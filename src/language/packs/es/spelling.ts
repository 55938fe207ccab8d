import { grammar, phrases, words } from "../../grammar/grammar.ts";
import type { SpellingWords } from "../../spelling/words.ts";
import { names } from "./names.ts";

/** The first name of each letter is the one that the agent says. */
export const LETTER_NAMES: Readonly<Record<string, string>> = {
  b: "be, be (larga|grande|alta)",
  c: "ce",
  d: "de",
  f: "efe",
  g: "ge",
  h: "hache",
  i: "i, i latina",
  j: "jota",
  k: "ka",
  l: "ele",
  m: "eme",
  n: "ene",
  p: "pe",
  q: "cu",
  r: "erre, ere",
  s: "ese",
  t: "te",
  v: "uve, ve, ve (corta|chica|baja)",
  w: "uve doble, doble (ve|uve)",
  x: "equis",
  y: "i griega, ye",
  z: "zeta, ceta",
};

/** "Dos eles". */
const PAIRS = Array.from("cflmnprst", (letter) => {
  const name = LETTER_NAMES[letter]?.split(",")[0];
  return [letter + letter, `dos ${name}s, ${name} doble`] as const;
});

export const spelling: SpellingWords = {
  letterNames: grammar([
    ...Object.entries(LETTER_NAMES),
    ...PAIRS,
    // B and V sound the same, so only the example tells them apart.
    ["v", "(be|b) de (vaca|Valencia|Venezuela|Víctor|victoria), be (corta|chica|baja)"],
    ["b", "(ve|v) de (burro|bueno|Barcelona|Bolivia|barco), ve (larga|grande|alta), b (larga|grande|alta)"],
    ["v", "v (corta|chica|baja)"],
    ["h", "ache"],
    ["ll", "elle"],
    ["w", "doble u, ve doble"],
    ["y", "y griega"],
  ]),
  soundAlikes: grammar([
    ["c", "se"],
    ["k", "ca"],
    ["z", "seta"],
  ]),
  alphabet: words(""),
  examples: grammar([
    [true, "como en"],
    [false, "de, como"],
  ]),
  symbols: grammar([
    ["@", "arroba, aroba"],
    [".", "punto"],
    ["_", "guion (bajo|abajo), barra baja, raya (baja|al piso), subrayado"],
    ["-", "guion [medio|alto|normal], raya"],
    ["+", "[signo] más"],
    ["'", "apóstrof/o/e"],
  ]),
  asides:
    phrases(`[todo] [en|con] (mayúscula//s|minúscula//s), todo (junto|seguido|pegado), sin (espacio//s|puntos), la letra,
    el número, [y] (luego|después), (con|sin) (acento|tilde) [en la (a|e|i|o|u)]`),
  names,
  email: {
    leadIns:
      phrases(`(correo|email|e mail|mail|dirección) [electrónico] [es], correo de, es, sería, se escribe, apunt/e/a, anot/e/a,
      (escríbame|escríbeme|escriba|envíelo|envíemelo|mándelo|mándemelo|mándamelo|escribir|escribirme|enviarlo|mandarlo) (a|al)`),
    labels: grammar([
      ["gmail", "(g|ge|ye|yi) (mail|meil), gemail, yimeil, yimail, jimeil, gmeil"],
      ["hotmail", "(hot|jot) (mail|meil), jotmail, jotmeil"],
      ["outlook", "out look, autluk"],
      ["yahoo", "yaju, yahu"],
      ["icloud", "i cloud"],
    ]),
  },
  address: {
    leadIns:
      phrases(`[mi|la|el|nuestra] (dirección|domicilio|código postal) (es|sería) [en], (vivo|vivimos|estoy|estamos|queda) en [la|el],
      (es|sería) [en] [la], en, (envíelo|mándelo|tráigalo|enviarlo|mandarlo) a [la]`),
    closers: phrases("creo, eso es todo, nada más"),
    refusals: phrases(
      "no [me|se|la|lo|le] [la|lo] (sé|quiero|tengo|acuerdo|recuerdo|voy|doy|puedo), prefiero no, quiero, necesito",
    ),
    streetKinds:
      words(`calle avenida av avda paseo plaza carrera carretera camino calzada bulevar colonia piso departamento
      apartamento`),
    loneLetters: words("de y e o ese te"),
    misheard: grammar([]),
  },
};
