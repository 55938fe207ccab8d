// Kokoro was trained on a notation of its own, in which a diphthong or an affricate is one letter.
import type { Notation } from "./espeak.ts";

type Rewrites = readonly (readonly [ipa: string | RegExp, kokoro: string])[];

const EVERY_LANGUAGE: Rewrites = [
  ["aɪ", "I"],
  ["aʊ", "W"],
  ["eɪ", "A"],
  ["oʊ", "O"],
  ["əʊ", "Q"],
  ["ɔɪ", "Y"],
  ["tʃ", "ʧ"],
  ["dʒ", "ʤ"],
  ["ts", "ʦ"],
  ["dz", "ʣ"],
];

/** Its English came from a dictionary with fewer sounds than espeak-ng's. */
const ENGLISH: Rewrites = [
  [/^əl$/, "ᵊl"],
  [/(.)\u0329/, "ᵊ$1"],
  ["ɚ", "əɹ"],
  ["ɐ", "ə"],
  ["eə", "ɛː"],
  ["e", "A"],
  ["o", "ɔ"],
  ["r", "ɹ"],
  ["ɾ", "T"],
  ["ʔ", "t"],
  ["ɬ", "l"],
  [/[xç]/, "k"],
  [/ʲ|\u0303/, ""],
];

const AMERICAN: Rewrites = [
  [/ɜːɹ?/, "ɜɹ"],
  ["ː", ""],
];

export const kokoroNotation: Notation = (phonemes, voice) => {
  const rewrites = [...EVERY_LANGUAGE, ...(/^en\b/.test(voice) ? ENGLISH : []), ...(voice === "en-us" ? AMERICAN : [])];
  const letters = phonemes.map((phoneme) => rewrites.reduce((text, [from, to]) => text.replace(from, to), phoneme));
  // espeak-ng repeats the "r" of "ɚ" before a vowel, and leaves "I" with no stress, which Kokoro would swallow.
  return letters
    .join("")
    .replaceAll("ɹɹ", "ɹ")
    .replace(/^I(?=[dlmv]?$)/, "ˌI");
};
