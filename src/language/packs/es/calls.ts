import type { CallWords } from "../../calls.ts";
import { loanwords } from "./loanwords.ts";

export const calls: CallWords = {
  accent: "es-MX",
  voices: { espeak: "es-419", kokoro: "ef_dora" },
  loanwords,
  typicalSpelling: /[áéíóúñ]|(?:[ao]s?|mente|dad|dor|ales)$/,
  cutOff: "Lo sentimos, se cortó la llamada. Por favor, vuelva a llamar.",
  howToAccept: "Para atender la llamada, marque 1.",
  prompts: {
    digitsExample: "Dos, uno, ocho, siete, cero, cuatro. ¿Y el suyo?",
    digits: ["cero", "uno", "dos", "tres", "cuatro", "cinco", "seis", "siete", "ocho", "nueve"],
    weekdays: ["el lunes", "el martes", "el miércoles", "el jueves", "el viernes", "el sábado", "el domingo"],
    interruptions: ["para", "espere", "no"],
  },
  caller: {
    yes: ["Sí.", "Sí, por favor.", "Claro.", "Correcto."],
    no: ["No.", "No, está mal."],
    hesitations: ["Yo estaba pensando en el, eh", "Pues lo que quiero es, em"],
    corrections: ["No, perdón,", "Perdón, quise decir", "Mejor"],
    backchannels: ["Ajá.", "Mjm."],
    checkIn: "¿Hola?",
    nonsense: ["Los monos morados bailan mal.", "Mi gato se sentó."],
    requests: [
      ["¿Me lo puede repetir?", "words"],
      ["Espere un momento.", "hold"],
      ["Olvídelo.", "words"],
      ["Quiero hablar con una persona.", "words"],
      ["Adiós.", "words"],
      ["Alto.", "words"],
      ["¡Espere!", "hold"],
    ],
    interruption: "Espere, falta otra cosa importante.",
    nothingElse: "No, eso es todo.",
    names: ["Ana Ruiz", "Luis Soto", "Marta Gil"],
    subject: "Se trata de la referencia",
  },
};
