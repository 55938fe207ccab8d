// Whether a voice's own transcript says what it was given. Case, punctuation and the spelling of numbers do not count.
import { markNumerals } from "../grammar/numerals.ts";
import { tokensOf } from "../grammar/tokens.ts";
import { packFor } from "../packs/index.ts";
import type { Locale } from "../types.ts";
import { speakable } from "./speakable.ts";

export function saysTheSame(transcript: string, text: string, locale: Locale): boolean {
  const [said, given] = [transcript, text].map((each) => essenceOf(speakable(each, locale), locale.language));
  return said === given;
}

/** For a transcript that is still growing. It judges only whole words before the first number or sign. */
export function beginsOtherwise(transcript: string, text: string, { language }: Locale): boolean {
  const [opening = ""] = /^[\p{L}\p{M}\s,'’"“«¿¡-]*(?=\s)/u.exec(transcript) ?? [];
  return !essenceOf(text, language).startsWith(essenceOf(opening, language).replace(/\d.*/, ""));
}

/** Letters and figures with no spaces, so "five five five" is "555", and "check-up" is "checkup". */
function essenceOf(text: string, language: string): string {
  const tokens = tokensOf(text);
  markNumerals(tokens, packFor(language).numbers);
  let end = 0;
  const pieces = tokens.map(({ word, numeral }, index) => {
    if (index < end) return "";
    if (!numeral) return word;
    end = numeral.end;
    return numeral.ordinal ? `${numeral.digits}.` : numeral.digits;
  });
  return pieces.join("");
}
