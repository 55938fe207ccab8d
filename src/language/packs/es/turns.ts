import { grammar, phrases } from "../../grammar/grammar.ts";
import type { TurnWords } from "../../listening/words.ts";

export const turns: TurnWords = {
  endings: grammar([
    [
      "finished",
      `(así|eso|sí|no|lo|quién|cuál|cuánto|dónde|cuándo|cómo|qué|hora) es, (para|a|por) mí, la una, (sí|no|lo|la) (quiero|tengo|necesito),
      (por|para) qué, no [lo] sé, ya lo sé, sí pues, (ahí|ya|aquí|cómo|dónde) está`,
    ],
    [
      "unfinished",
      `el, la, los, las, un, una, unos, unas, al, del, mi, mis, tu, tus, su, sus, nuestro, nuestra, y, e, o, u, ni, pero, porque, aunque,
      sino, que, a, de, en, con, por, para, desde, hasta, entre, sobre, sin, hacia, me, te, se, le, les, nos, lo, muy, cada, pues, este,
      arroba, guion, guion bajo, doble, triple, o sea, a ver, y (luego|también|entonces), me llamo, soy, próximo,
      (déjeme|déjame) (pensar|ver|pensarlo|revisar), estoy pensando, quisiera, quería, me gustaría,
      (quiero|quisiera|necesito|quería|gustaría) (hacer|pedir|saber|dejar|hablar)`,
    ],
    [
      "stranded",
      "es, era, son, sería, está, estoy, he, ha, han, hemos, voy, quiero, necesito, tengo, prefiero, como, cuando",
    ],
  ]),
  stressedEndings: ["él", "mí", "tú", "sé", "qué", "A"],
  backchannels:
    phrases(`ajá, oh, sí, ya, claro [que sí], vale, okay, bueno, bien, muy bien, está bien, de acuerdo, entiendo, entendido,
    ya veo, perfecto, exacto, correcto, cierto, eso [es], así es, genial, listo, dale, órale, sale, pues, [muchas] gracias`),
  credits:
    phrases(`[muchas] gracias por ver (el|este) video, subtítulos [realizados|creados|hechos] por, subtitulado por,
    suscríbete, suscríbanse, no olvides suscribirte, nos vemos en el próximo video, gracias por mirar`),
  lonePhantoms: phrases("[muchas] gracias, adiós, chau, chao"),
};
