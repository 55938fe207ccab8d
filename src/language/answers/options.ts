import { readDate } from "../calendar/date.ts";
import { calendarPieces } from "../calendar/pieces.ts";
import { readTime } from "../calendar/time.ts";
import { parseClock, parseDay } from "../days.ts";
import { hasPhrase, indicesOf, type Match, phraseAt, scan, skipPhrases } from "../grammar/grammar.ts";
import { isBorder, wordsOf } from "../grammar/tokens.ts";
import { type Utterance, utteranceOf } from "../grammar/utterance.ts";
import { bestMatch } from "../listening/routing.ts";
import type { Pick } from "../pack.ts";
import type { Expectation, Locale, Option, Value } from "../types.ts";
import { readNumber } from "./number.ts";
import { NOTHING, type Reader, type Reading } from "./reading.ts";
import { settleValues } from "./settle.ts";
import { readYesNo } from "./yes-no.ts";

const isDay = ({ value }: Option) => parseDay(value) !== undefined;
const isTime = ({ value }: Option) => parseClock(value) !== undefined;
const isNumber = ({ value }: Option) => typeof value === "number";

/** Weighs what the type's own reader found against an option picked by its words or by its place. */
export function withOptions(typed: Reading, utterance: Utterance, expectation: Expectation, locale: Locale): Reading {
  const { options = [] } = expectation;
  if (!options.length || typed.short) return typed;
  const labels = namedIn(utterance, expectation, locale);
  const starts = new Map(labels.map((label) => [label.start, label]));
  // The ordinal in "half of the third hour" picks nothing.
  const inTime = indicesOf(calendarPieces(utterance, locale).filter(({ meaning }) => meaning.hour !== undefined));
  const mentions = scan(
    0,
    utterance.tokens.length,
    (index) => starts.get(index) ?? (inTime.has(index) ? undefined : pickAt(utterance, index, options)),
  );
  const picked = settleValues(utterance, mentions);
  if (!mentions.length && !typed.values.length && !typed.vague) return anyOf(utterance, options) ?? typed;
  if (!picked.values.length) return picked.short ? picked : typed;
  const [typedEnd = 0, pickedEnd = 0] = [typed.end, picked.end];
  // "The second" is the 2nd of the month if that was offered.
  const isOffered = typed.values.length === 1 && options.some(({ value }) => value === typed.values[0]);
  return typed.values.length && (typedEnd > pickedEnd || (typedEnd === pickedEnd && isOffered)) ? typed : picked;
}

/** A caller who does not mind gets the first option. "Any but that one" has more in it, and gets none. */
function anyOf({ tokens, pack: { replies, talk } }: Utterance, [first]: readonly Option[]): Reading | undefined {
  const known = [replies.any, replies.consentPadding, talk.courtesies, talk.openers];
  const isPlain = hasPhrase(replies.any, tokens) && skipPhrases(known, tokens) === tokens.length;
  return first && isPlain ? { values: [first.value], end: tokens.length } : undefined;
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
  const candidates = options.map((option, i) => ({ name: String(i), phrases: phrasesOf(option) }));
  const isPlace = utterance.tokens.length === 1 && number.values.length === 1;
  const isAccepted = options.length === 1 && readYesNo(utterance, expectation, locale).values[0] === true;
  const index = isAccepted
    ? 0
    : isPlace
      ? Number(number.values[0]) - 1
      : bestMatch(utterance.text, candidates, locale.language);
  const option = index === null ? undefined : options[Number(index)];
  return option ? { values: [option.value] } : NOTHING;
};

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

function pickAt({ tokens, pack }: Utterance, start: number, options: readonly Option[]): Match<Value> | undefined {
  const { picks, pickNouns, notPicks } = pack.replies;
  const pick = phraseAt(picks, tokens, start);
  if (
    !pick ||
    tokens[start - 1]?.numeral ||
    (tokens[start - 1]?.idiom && !tokens[start]?.pause) ||
    pack.calendar.months.has(tokens[start - 1]?.word ?? "")
  )
    return undefined;
  const noun = isBorder(tokens, pick.end) ? undefined : phraseAt(pickNouns, tokens, pick.end);
  const standsFree =
    isBorder(tokens, pick.end) ||
    (pack.talk.common.has(tokens[pick.end]?.word ?? "") && !phraseAt(notPicks, tokens, pick.end));
  const option = noun || standsFree ? optionPicked(pick.meaning, options) : undefined;
  return option && { start, end: noun?.end ?? pick.end, meaning: option.value };
}

function optionPicked(pick: Pick, options: readonly Option[]): Option | undefined {
  if (typeof pick === "number") return options.at(pick > 0 ? pick - 1 : pick);
  if (pick === "only") return options.length === 1 ? options[0] : undefined;
  if (pick === "middle") return options[(options.length - 1) / 2];
  const rank = ({ value }: Option) => parseClock(value) ?? Number(String(value).replaceAll("-", ""));
  const inOrder = options.every((option) => isDay(option) || isTime(option))
    ? options.toSorted((a, b) => rank(a) - rank(b))
    : options;
  return inOrder.at(pick === "earliest" ? 0 : -1);
}
