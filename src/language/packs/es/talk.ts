import { grammar, phrases, words } from "../../grammar/grammar.ts";
import type { TalkWords } from "../../pack.ts";

const RETRACTIONS = "no, espere, espera, digo, quiero decir, quise decir, mejor dicho, me equivoqué, más bien";

export const talk: TalkWords = {
  fillers: words("eh ehh ehm em emm ah ahh mm hm hmm um umm uh"),
  sounds: grammar([
    ["aja", "aha, mjm, mjum, ujú, ujum, ajam, uh huh, mm hm, mm hmm, mhm"],
    ["okay", "ok, okey, oki"],
  ]),
  openers: phrases("pues, este, esto, o sea, a ver, entonces, mire, mira, oiga, oye, es que, bueno pues, oh, ay"),
  courtesies: phrases(`por favor, porfa, [muchas|mil|muchísimas] gracias, muy amable, señor, señora, señorita, hola,
    buenos días, buen día, buenas [tardes|noches]`),
  common:
    words(`a adiós ahora al algo alguien antes año aquí arroba así ayuda bien buenas bueno buenos cambiar cancelar cita
    claro como con correo creo cuál cuando cuánto de decir dejar del después día días diga dije disculpe donde el ella en
    entiendo entonces era es esa ese eso espere esta estamos están estar este esto estoy favor fue gracias gustaría hablar
    habla hablo hacer hasta hay hola hora hoy igual jueves la las le llamar llamo lo los lunes mañana martes más me mejor
    mensaje mi miércoles mis mismo momento mucho muy nada necesito ni no noche nombre nos número o okay otra otro para
    pedido perdón perfecto pero podría por porque prefiero puede pueden puedo pues punto que quería quién quiero quisiera
    repetir repita sábado saber se semana sería sí sin sobre solo son soy su sus también tarde te teléfono tengo tiene
    tienen todo tu un una usted ustedes vale vez viernes voy y ya yo`),
  international: words(
    "no okay me de del el la las los al con son sin soy hay era favor solo vale ya yo en se ese te ella",
  ),
  ownNames: words("español castellano Spanish"),
  languageCues: grammar([
    [true, "en, hablo, habla, hablas, hablan, hablar, hable, prefiero, (cambiar|cambie) (a|al)"],
    [false, "no [hablo|entiendo|sé] [en|bien|mucho|nada de] [el]"],
  ]),
  questionStarts:
    phrases(`[y|pero] (cuál|cuáles|cuánto|cuánta|cuántos|dónde|quién|por qué|a qué hora|qué (día|hora|es|tal)),
    cómo (es|se|puedo), cuándo (es|puedo|abren)`),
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
  corrections: phrases(
    `${RETRACTIONS}, perdón, perdone, disculpe, mejor, en realidad, sino, corrijo, qué tal, que sea, que sean`,
  ),
  retractions: phrases(RETRACTIONS),
  alternatives: phrases("o, u, y, hasta"),
  refusalsBefore: grammar([
    [
      true,
      "no (puedo|podemos|quiero|podré|me (va|viene|sirve|conviene|queda)), ni, excepto, salvo, menos el, en (vez|lugar) (de|del), que no sea",
    ],
    [false, "pero, sino, hasta, solo, mejor, así que, entonces"],
  ]),
  refusalsAfter: phrases(
    "no (puedo|podemos|podré|quiero|me (va|viene|sirve|conviene|queda)), tampoco, imposible, me (va|viene) mal",
  ),
  backchannels:
    phrases(`ajá, oh, sí, ya, claro [que sí], vale, okay, bueno, bien, muy bien, está bien, de acuerdo, entiendo, entendido,
    ya veo, perfecto, exacto, correcto, cierto, eso [es], así es, genial, listo, dale, órale, sale, pues, [muchas] gracias`),
  credits:
    phrases(`[muchas] gracias por ver (el|este) video, subtítulos [realizados|creados|hechos] por, subtitulado por,
    suscríbete, suscríbanse, no olvides suscribirte, nos vemos en el próximo video, gracias por mirar`),
  lonePhantoms: phrases("[muchas] gracias, adiós, chau, chao"),
};
