// From a designer's text to the sentences that are spoken.
import { contracted, detectLanguage, sentencesOf } from "../language/index.ts";
import type { Fillers, Localized, Script } from "./script.ts";
import type { Speech } from "./state.ts";
import { renderPieces, type Scope } from "./template.ts";

function isByLanguage<T>(value: Localized<T>): value is { readonly [language: string]: T } {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** The version for `language`, else for the agent's default language, else the only one there is. */
export function localize<T>(value: Localized<T>, language: string, script: Script): { value: T; language: string } {
  const [fallback] = script.languages;
  if (!isByLanguage(value)) return { value, language: fallback };
  const found = [language, fallback, ...Object.keys(value)].find((key) => key in value) ?? fallback;
  return { value: value[found] as T, language: found };
}

/** Every template of a text or a list of texts, in one language. */
export function variantsOf(texts: Fillers, language: string, script: Script): Speech[] {
  const chosen = localize<string | readonly Localized<string>[]>(texts, language, script);
  return [chosen.value].flat().map((text) => {
    const variant = typeof text === "string" ? { ...chosen, value: text } : localize(text, language, script);
    return { text: variant.value, language: variant.language };
  });
}

export interface RenderedSentence extends Speech {
  /** Where the values in it begin and end. */
  values: readonly (readonly [number, number])[];
}

export function renderSentences(template: Speech, scope: Scope, script: Script): RenderedSentence[] {
  const pieces = renderPieces(template.text, { ...scope, locale: { ...scope.locale, language: template.language } });
  let whole = "";
  const values: [number, number][] = [];
  for (let { text, isValue } of pieces) {
    if (isValue) [whole, text] = contracted(whole, text, template.language);
    if (isValue && text.trim()) values.push([whole.length, whole.length + text.length]);
    // A value such as "nine a.m." brings its own full stop.
    whole += whole.endsWith(".") ? text.replace(/^\.(?!\.)/, "") : text;
  }
  let end = 0;
  return sentencesOf(whole, template.language).map((text) => {
    const start = whole.indexOf(text, end);
    end = start + text.length;
    const own = values
      .filter(([from, to]) => from < end && to > start)
      .map(([from, to]) => [Math.max(0, from - start), Math.min(end, to) - start] as const);
    return {
      text,
      values: own,
      language: own.length ? template.language : languageOf(text, template.language, script),
    };
  });
}

/** A greeting may hold a sentence in another of the agent's languages, which needs that language's voice. */
export function languageOf(sentence: string, likely: string, script: Script): string {
  return (script.languages.length > 1 && detectLanguage(sentence, script.languages)) || likely;
}
