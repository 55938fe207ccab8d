import { grammar, phrases, words } from "../../grammar/grammar.ts";
import type { TalkWords } from "../../pack.ts";

const RETRACTIONS = "no, espere, espera, digo, quiero decir, quise decir, mejor dicho, me equivoqué, más bien";

export const talk: TalkWords = {
  fillers: words("eh ehh ehm em emm ah ahh mm hm hmm um umm uh"),
  sounds: grammar([
    ["aja", "aha, mjm, mjum, ujú, ujum, ajam, uh huh, mm hm, mm hmm, mhm"],
    ["okay", "ok, okey, oki"],
  ]),
  hyphenatedSounds: grammar([]),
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
  ownNames: words("español castellano Spanish испанск/ий/ом/и/ого"),
  languageCues: grammar([
    [true, "en, hablo, habla, hablas, hablan, hablar, hable, prefiero, (cambiar|cambie) (a|al)"],
    [false, "no [hablo|entiendo|sé] [en|bien|mucho|nada de] [el]"],
  ]),
  questionStarts:
    phrases(`[y|pero] (cuál|cuáles|cuánto|cuánta|cuántos|dónde|quién|por qué|a qué hora|qué (día|hora|es|son|incluye|tal)),
    cómo (es|se|puedo), cuándo (es|puedo|abren),
    [ustedes] (tienen|aceptan|hacen|ofrecen|venden|abren|atienden), se (puede|pueden|permite|permiten)`),
  corrections: phrases(
    `${RETRACTIONS}, perdón, perdone, disculpe, mejor, en realidad, sino, corrijo, qué tal, que sea, que sean`,
  ),
  retractions: phrases(RETRACTIONS),
  alternatives: phrases("o, u, y, hasta"),
  joints: grammar([
    ["or", "o, u, ni"],
    ["and", "y, e"],
    ["else", "[o|y] si no, o bien, en su defecto"],
    ["to", "a, al, hasta"],
  ]),
  attached: words("a al el la los las un una de del en con para por sobre este esta"),
  refusalsBefore: grammar([
    [
      true,
      "no (puedo|podemos|quiero|necesito|podré|me (va|viene|sirve|conviene|queda|interesa|hace falta)), ya (tuve|[me] (hice|hicieron|he hecho|han hecho)), ni, excepto, salvo, menos (el|los|con|por|en), (cualquier//a|cualquier (día|hora)|quien sea|el que sea) menos, y no, pero no, en (vez|lugar) (de|del), que no sea, vine, estuve, (cambiar//la/lo|mover//la/lo|reprogramar//la/lo) [(mi|la) cita] (de|del)",
    ],
    [false, "pero, sino, hasta, solo, mejor, así que, entonces"],
  ]),
  engagements: phrases("yo trabajo, trabajamos, (tengo|tenemos) (clase|que trabajar), estoy (trabajando|ocupad/o/a)"),
  refusalsAfter: phrases(
    "no (puedo|podemos|podré|quiero|me (va//n|viene//n|sirve//n|conviene//n|queda//n|interesa)), no [la|lo] necesito, no [me] hace falta, ya me (la|lo) (hice|hicieron), tampoco, imposible, me (va|viene) mal",
  ),
};
