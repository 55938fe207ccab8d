// What simulated callers say, besides the values that they give.
import type { Utterance } from "../trace.ts";

export interface Phrasebook {
  yes: readonly string[];
  no: readonly string[];
  /** Trails off, and so promises more. */
  hesitations: readonly string[];
  /** Goes before a new value. */
  corrections: readonly string[];
  backchannels: readonly string[];
  checkIn: string;
  nonsense: readonly string[];
  requests: readonly (readonly [string, Utterance["meaning"]])[];
  interruption: string;
  nothingElse: string;
  names: readonly string[];
  /** Goes before a number, which a simulated model takes for the subject. */
  subject: string;
}

const en: Phrasebook = {
  yes: ["Yes.", "Yes, please.", "Yeah.", "That's right."],
  no: ["No.", "No, that's wrong."],
  hesitations: ["I was thinking of the, um", "Well, what I want is, uh"],
  corrections: ["No, sorry,", "Sorry, I meant", "Actually,"],
  backchannels: ["Mm-hm.", "Uh-huh."],
  checkIn: "Hello?",
  nonsense: ["Purple monkeys dance badly.", "My cat sat down."],
  requests: [
    ["Could you repeat that?", "words"],
    ["Hold on a second.", "hold"],
    ["Never mind.", "words"],
    ["Let me talk to a person.", "words"],
    ["Goodbye.", "words"],
    ["Stop.", "words"],
    ["Wait!", "hold"],
  ],
  interruption: "Wait, something else matters here.",
  nothingElse: "No, that's all.",
  names: ["Ann Lee", "Sam Reed", "Priya Nair"],
  subject: "It concerns reference",
};

const es: Phrasebook = {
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
};

const PHRASEBOOKS: { readonly [language: string]: Phrasebook } = { en, es };

export const phrasebookOf = (language: string) => PHRASEBOOKS[language] ?? en;
