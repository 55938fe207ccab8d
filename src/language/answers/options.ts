import { readDate } from "../calendar/date.ts";
import { readTime } from "../calendar/time.ts";
import { hasPhrase, indicesOf, type Match, phraseAt, phrasesIn, scan, skipPhrases } from "../grammar/grammar.ts";
import { isBorder, wordsOf } from "../grammar/tokens.ts";
import { type Utterance, utteranceOf } from "../grammar/utterance.ts";
import { bestMatch } from "../listening/routing.ts";
import type { Expectation, Locale, Option, Value } from "../types.ts";
import { readNumber } from "./number.ts";
import { isDay, isTime, lookalikesIn, picksIn } from "./picks.ts";
import { NOTHING, type Reader, type Reading } from "./reading.ts";
import { settleValues } from "./settle.ts";
import { factQuestionsIn, unwantedIn } from "./unwanted.ts";
import { consents } from "./yes-no.ts";

const isNumber = ({ value }: Option) => typeof value === "number";

/** Weighs what the type's own reader found against an option picked by its words or by its place. */
export function withOptions(typed: Reading, utterance: Utterance, expectation: Expectation, locale: Locale): Reading {
  const { options = [] } = expectation;
  if (!options.length || typed.short) return typed;
  // An option's own words come before a place that starts at the same word.
  const found = [...picksIn(utterance, options, locale), ...chosenIn(utterance, expectation, locale)];
  const starts = new Map(found.map((mention) => [mention.start, mention]));
  const mentions = scan(0, utterance.tokens.length, (index) => starts.get(index));
  const picked = settleValues(utterance, mentions);
  if (!mentions.length && !typed.values.length && !typed.vague) return anyOf(utterance, options) ?? typed;
  if (!picked.values.length) return picked.short ? picked : typed;
  const [typedEnd = 0, pickedEnd = 0] = [typed.end, picked.end];
  // "The second" is the 2nd of the month if that was offered.
  const isOffered = typed.values.length === 1 && options.some(({ value }) => value === typed.values[0]);
  return typed.values.length && (typedEnd > pickedEnd || (typedEnd === pickedEnd && isOffered)) ? typed : picked;
}

/** A caller who does not mind gets the first option, and a yes takes the only one. "Any but that" has more in it. */
function anyOf(utterance: Utterance, options: readonly Option[]): Reading | undefined {
  const { tokens, pack } = utterance;
  const { any, consentPadding } = pack.replies;
  const isIndifferent =
    hasPhrase(any, tokens) &&
    skipPhrases([any, consentPadding, pack.talk.courtesies, pack.talk.openers], tokens) === tokens.length;
  const [first, second] = options;
  return first && (isIndifferent || (!second && consents(utterance)))
    ? { values: [first.value], end: tokens.length }
    : undefined;
}

/** What a choice may be besides an option's own words or place. */
export const readChoice: Reader = (utterance, expectation, locale) => {
  const { options = [] } = expectation;
  if (!options.length) return NOTHING;
  if (options.every(isDay)) return readDate(utterance, expectation, locale);
  if (options.every(isTime)) return readTime(utterance, expectation, locale);
  const number = readNumber(utterance, expectation, locale);
  if (options.every(isNumber) && number.values.length) return number;
  if (labelsIn(utterance, options, locale).length) return NOTHING;
  const { tokens, pack } = utterance;
  // "Both" is a two, but not the second.
  const isAmount = [pack.numbers.quantities, pack.numbers.parties].some((amounts) => phraseAt(amounts, tokens, 0));
  const isPlace = tokens.length === 1 && number.values.length === 1 && !isAmount;
  const option = isPlace ? options[Number(number.values[0]) - 1] : described(utterance, options, locale);
  return option ? { values: [option.value] } : NOTHING;
};

/** What is denied or asked about describes no option, unless the option is itself put that way: "I can't sleep". */
function described(utterance: Utterance, options: readonly Option[], { language }: Locale): Option | undefined {
  const candidates = options.map((option, i) => ({ name: String(i), phrases: phrasesOf(option) }));
  const fitting = (text: string) => options[Number(bestMatch(text, candidates, language) ?? -1)];
  const option = fitting(utterance.text);
  if (!option) return undefined;
  const own = phrasesOf(option).map((phrase) => utteranceOf(phrase, language));
  const unwanted = indicesOf([
    ...(own.some((phrase) => unwantedIn(phrase).length) ? [] : unwantedIn(utterance)),
    // "My first visit" describes a first consultation, and no other kind of visit.
    ...(own.some(({ tokens, pack }) => hasPhrase(pack.replies.picks, tokens)) ? [] : lookalikesIn(utterance)),
  ]);
  if (!unwanted.size) return option;
  const rest = utterance.tokens.flatMap(({ gap, raw }, index) => (unwanted.has(index) ? " " : gap + raw));
  return fitting(rest.join(""));
}

/** The options that are named, and neither asked about nor denied. */
function chosenIn(utterance: Utterance, expectation: Expectation, locale: Locale): Match<Value>[] {
  const { tokens, pack } = utterance;
  const named = namedIn(utterance, expectation, locale);
  if (!named.length) return named;
  const [first, second] = named;
  // Between two options, a "no" is a correction.
  const isDenied = (start: number) =>
    !isBorder(tokens, start) && phrasesIn(pack.replies.denials, tokens, 0, start).at(-1)?.end === start;
  if (first && !second && isDenied(first.start)) return [];
  const asked = indicesOf(factQuestionsIn(utterance));
  if (!asked.size) return named;
  const isQuestion = (phrase: string) => factQuestionsIn(utteranceOf(phrase, locale.language)).length;
  const topics = new Set(
    expectation.options?.filter((each) => phrasesOf(each).some(isQuestion)).map(({ value }) => value),
  );
  return named.filter(({ start, meaning }) => !asked.has(start) || topics.has(meaning));
}

export const mentionedLabel: Reader = (utterance, expectation, locale) =>
  settleValues(utterance, namedIn(utterance, expectation, locale));

/** The options that are named by their own words, or else as "the other one". */
function namedIn(utterance: Utterance, { options = [], current }: Expectation, locale: Locale): Match<Value>[] {
  const labels = labelsIn(utterance, options, locale);
  const [other, ...more] = options.filter(({ value }) => value !== current);
  if (labels.length || !other || more.length || options.length !== 2) return labels;
  const { tokens, pack } = utterance;
  // "The other branch" must use a word that fits both options, or "the other day" would pick one.
  const fitsBoth = (word = "") => options.every((option) => wordsOf(phrasesOf(option).join(" ")).includes(word));
  return scan(0, tokens.length, (start) => {
    const end = phraseAt(pack.replies.other, tokens, start)?.end;
    if (end === undefined) return undefined;
    const hasNoun = fitsBoth(tokens[end]?.word);
    const standsFree = isBorder(tokens, end) || end - start > 2;
    return hasNoun || standsFree ? { start, end: hasNoun ? end + 1 : end, meaning: other.value } : undefined;
  });
}

/** Days, times and numbers are left to their readers, which know that "9:00" and "nine" are the same. */
function phrasesOf(option: Option): string[] {
  const isText = typeof option.value === "string" && !isDay(option) && !isTime(option);
  return [option.label ?? [], option.examples ?? [], isText ? String(option.value) : []].flat();
}

function labelsIn({ tokens }: Utterance, options: readonly Option[], { language }: Locale): Match<Value>[] {
  const labels = options
    .flatMap((option) =>
      phrasesOf(option).map((phrase) => ({ value: option.value, said: utteranceOf(phrase, language).tokens })),
    )
    .filter(({ said }) => said.length)
    .sort((a, b) => b.said.length - a.said.length);
  return scan(0, tokens.length, (start) => {
    const label = labels.find(({ said }) => said.every(({ word }, i) => tokens[start + i]?.word === word));
    return label && { start, end: start + label.said.length, meaning: label.value };
  });
}
