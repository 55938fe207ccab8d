import { grammar, phrases, words } from "../../grammar/grammar.ts";
import type { SpellingWords } from "../../spelling/words.ts";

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

export const spelling: SpellingWords = {
  letterNames: grammar(Object.entries(LETTER_NAMES)),
  alphabet: words(""),
  examples: phrases("de, como [en]"),
  symbols: grammar([
    ["@", "arroba"],
    [".", "punto"],
    ["_", "guion bajo, barra baja, subrayado"],
    ["-", "guion [medio|alto], raya"],
    ["+", "[signo] más"],
  ]),
  asides: phrases(
    "[todo] [en|con] (mayúscula|mayúsculas|minúscula|minúsculas), todo (junto|seguido), sin espacios, la letra, el número, [y] luego, con acento",
  ),
  emailLeadIns: phrases(
    "(correo|email|e mail|mail|dirección) [electrónico] [es], es, sería, (escríbame|escriba|envíelo|mándelo) a",
  ),
  nameLeadIns: grammar([
    [
      "certain",
      "(me|se) (llamo|llama), (mi|el|su) (nombre|apellido) [completo] (es|sería), a nombre de, cambie el nombre a",
    ],
    ["likely", "[yo] soy [el|la], [le] habla [el|la], de parte de"],
    ["asked", "es, sería, con"],
  ]),
  afterNames: phrases(
    "al habla, para servirle, con (be|uve|hache|ce|ese|zeta|ge|jota|acento), y (quiero|necesito|quisiera)",
  ),
  nameLinks: phrases(
    "[y] (mi|el|mis) (apellido|apellidos) [es|son], [y] me apellido, de apellido, se (escribe|deletrea), espacio",
  ),
  nameParticles: words("de del la las los san van von da di"),
  titles: words("señor señora señorita sr sra srta don doña doctor doctora dr dra"),
};
