import { expect, test } from "vitest";
import { speakWithEspeak } from "../../../src/adapters/tts/local/espeak.ts";
import { kokoroNotation } from "../../../src/adapters/tts/local/kokoro-notation.ts";
import { mixedPhonemesOf } from "../../../src/adapters/tts/local/mixed-phonemes.ts";
import { englishRuns } from "../../../src/language/index.ts";

test.each([
  ["en-us", "I go, boy!", "ˌI ɡˈO, bˈY!"],
  ["en-us", "little button", "lˈɪTᵊl bˈʌtᵊn"],
  ["en-us", "first error", "fˈɜɹst ˈɛɹəɹ"],
  // Only the first has an affricate.
  ["en-us", "nature, nutshell", "nˈAʧəɹ, nˈʌtʃɛl"],
  ["en", "go there", "ɡˌQ ðˈɛː"],
  // The English rules would change each of "e", "o", "r", "ɾ" and "x".
  ["es", "pero mucho aire rojo", "pˌeɾo mˈuʧo ˈIɾe rˈoxo"],
])("Kokoro's notation, in %s: %s", (voice, text, phonemes) => {
  expect(mixedPhonemesOf([{ text, isEnglish: false }], voice, kokoroNotation)).toBe(phonemes);
});

test("English words in Spanish get English phonemes, and the article before them stays unstressed", () => {
  const runs = englishRuns("Mira el firewall y la red.", "es");
  expect(mixedPhonemesOf(runs, "es")).toBe("mˈiɾa el fˈaɪɚwɔːl i la rˈed.");
  expect(mixedPhonemesOf(runs, "es", kokoroNotation)).toBe("mˈiɾa el fˈIəɹwɔl i la rˈed.");
});

test("punctuation around English words is kept for the tune, and is not read aloud", () => {
  expect(mixedPhonemesOf(englishRuns("¿Docker, GitHub o software?", "es"), "es")).toBe("dˈɑːkɚ, ɡˈɪt hˈʌb o sˈɔftwɛɹ?");
});

test("espeak-ng goes back to its own accent after an English word", () => {
  const runs = englishRuns("Un backup de cinco zapatos, la cena y las llaves en la calle.", "es");
  const lengthIn = (voice: string) => speakWithEspeak(runs, voice).samples.length;
  // Its Latin American Spanish is the slower.
  expect(lengthIn("es-419") / lengthIn("es")).toBeGreaterThan(1.04);
});
