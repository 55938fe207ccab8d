import { grammar, phrases } from "../../grammar/grammar.ts";
import type { TurnWords } from "../../listening/words.ts";

const WISH =
  "(quiero|queremos|quisiera|quería|querría|necesito|necesitaba|gustaría|puedo|puede|podría|(llamo|llamaba) para|tengo que|voy a)";

export const turns: TurnWords = {
  alphabet: /\p{Script=Latin}/u,
  endings: grammar([
    [
      "finished",
      `(así|eso|sí|no|lo|quién|cuál|cuánto|dónde|cuándo|cómo|qué|hora) es, (para|a|por) mí, (la|quiero|necesito|solo) una, (sí|no|lo|la) (quiero|tengo|necesito|puedo),
      (por|para) qué, no [lo] sé, ya lo sé, (sí|bueno|dale) pues, (ahí|ya|aquí|cómo|dónde|no) está, (aquí|ahí) estoy, (ya|ahí|allá) voy, lo que (quiero|necesito|quería),
      (claro|creo|pienso|supongo|espero|parece|digo|dije) que sí, (eso|sí|no|ahora|pues) sí, (mes|año|lunes|martes|miércoles|jueves|viernes|sábado|domingo) próximo, semana próxima`,
    ],
    [
      "unfinished",
      `el, la, los, las, un, una, unos, unas, al, del, mi, mis, tu, tus, su, sus, nuestr/o/a/os/as, y, e, o, u, ni, pero, porque, aunque, mientras,
      sino, que, a, de, en, con, por, para, desde, hasta, entre, sobre, sin, hacia, durante, según, me, te, se, le, les, nos, lo, muy, tan, cada, algún, ningún, cualquier, pues, este,
      arroba, guion, guion bajo, doble, triple, o sea, a ver, (y|pero) (luego|también|entonces|además|yo|si|cuando|como), me llamo, soy, próxim/o/a,
      (déjeme|déjame) (pensar|ver|pensarlo|revisar), estoy (pensando|buscando|llamando|intentando|tratando), quisiera, quería, querría, necesitaba, me gustaría, llamaba, ando buscando,
      ${WISH} (hacer|pedir|saber|dejar|hablar|preguntar|preguntarle|sacar|solicitar|consultar), [me] (puede|puedes|podría|podrían) (decir|dar|decirme|darme|indicar),
      (saber|ver|preguntar|preguntarle|preguntaba|consultar|decir|decirme|sé) si [me|se] [puedo|puede|pueden|podría|podrían|tiene|tienen|hay|es posible|sería posible],
      (saber|preguntar|decirme) (cuánto|cuál|cuándo|dónde|cómo|a qué hora), es que (yo|no|tengo), mi (nombre|número|teléfono|correo|apellido|dirección) es`,
    ],
    [
      "elliptic",
      "es, era, son, sería, está, estoy, estaba, he, ha, han, hemos, había, voy, quiero, necesito, tengo, prefiero, busco, podría, como, cuando",
    ],
  ]),
  stressed: ["él", "mí", "tú", "sé", "qué", "sí", "cuándo", "A"],
  gapOpeners: grammar([
    [true, "qué, cuál, cuáles, cuánt/o/a/os/as, dónde, quién"],
    [false, "(es|creo|pasa|resulta|así|ya|dijo|dijeron|para|lo) que, y, pero, porque"],
  ]),
  dependentClauses:
    phrases(`[y|pero|es que] (si [yo|no] (llego|cancelo|cambio|pago|voy|tuviera|pudiera|quisiera)|cuando [yo] (llegué|fui|llamé|estuve)|
    en caso de que|ya que|dado que|puesto que|aunque|como no (puedo|pude|tengo|voy))`),
  mainClauses: phrases(
    "qué, cuánto, cómo, entonces, puedo, puede, pueden, podría, hay, tengo que, quiero, quería, quisiera, necesito, prefiero, me, nadie, estaba",
  ),
  backchannels:
    phrases(`ajá, oh, uy, guau, vaya, anda, sí, ya, claro [que sí], vale, va, okay, bueno, [está] [muy] bien, qué (bien|bueno), de acuerdo, [lo|le] entiendo, entendido, comprendo,
    ya veo, ya entendí, perfecto, exacto, exactamente, correcto, [es] cierto, es verdad, eso [es], así es, genial, excelente, estupendo, fenomenal, listo, dale, órale, ándale, sale, venga, pues,
    por supuesto, desde luego, efectivamente, me parece bien, (le|lo|la|te) escucho, siga, adelante, [muchas] gracias, muy amable`),
  credits:
    phrases(`[muchas] gracias por ver (el|este) video, subtítulos [realizados|creados|hechos] por, subtitulado por,
    suscríbete, suscríbanse, no olvides suscribirte, nos vemos en el próximo video, gracias por mirar`),
  lonePhantoms: phrases("[muchas] gracias, adiós, chau, chao"),
};
