// Secrets in sentences. Speech does not show where a value ends, so the rest of its sentence goes with it.
// To keep the time linear, each noun looks at a bounded number of words, and no word is taken as a value twice.
import { phraseBefore, phrases, type Sentence, sentencesOf, type Word } from "./sentences.ts";
import type { Span } from "./span.ts";

const noun = phrases("nouns");
const vagueNoun = phrases("vagueNouns");
const harmless = phrases("harmless");
const indefinite = phrases("indefinite");
const qualifier = phrases("qualifiers");
const link = phrases("links");
const change = phrases("changes");
const changeLink = phrases("changeLinks");
const introduction = phrases("introductions");
const backLink = phrases("backLinks");
const request = phrases("requests");
const remark = phrases("remarks");
const remarkOpening = phrases("remarkOpenings");
const spelling = phrases("spelling");

/** The most words between a noun and its value. */
const REACH = 12;
/** So many letters or digits in a row are a value being spelled. */
const SPELLED_RUN = 4;

interface Mention {
  start: number;
  end: number;
  isVague: boolean;
}

export function spokenSecrets(text: string): Span[] {
  const sentences = sentencesOf(text);
  const spans: Span[] = [];
  let wasNamed = false;
  let done = 0;
  for (const [index, words] of sentences.entries()) {
    const mentions = mentionsIn(words);
    const named = mentions.filter(({ isVague }) => !isVague);
    if (named.length > 0 || wasNamed) for (const span of oddValues(words)) spans.push(span);
    for (const mention of named) spans.push(...valueBefore(words, mention));

    // "I have a new password. It's…"
    const carried = wasNamed ? [{ start: 0, end: 0, isVague: false }] : [];
    wasNamed = named.length > 0;
    for (const mention of [...carried, ...mentions]) {
      const at = mention.end === 0 ? carriedValue(words) : valueAfter(words, mention);
      if (at === undefined) continue;
      // A recogniser may put a full stop at the pause before the value.
      const [sentence, first] = at < words.length ? [index, at] : [index + 1, 0];
      if (at >= words.length && words.at(-1)?.written.endsWith("?")) continue;
      if ((sentences[sentence]?.[first]?.start ?? -1) < done) continue;
      if (!isValue(sentences[sentence]?.slice(first, first + REACH) ?? [], mention)) continue;
      const span = valueFrom(sentences, sentence, first);
      spans.push(span);
      done = span[1];
      wasNamed = false;
    }
  }
  return spans;
}

/** Whether a text ends by asking for a secret, so that the reply may be nothing but the value. */
export function asksForSecret(text: string): boolean {
  const words = sentencesOf(text).at(-1) ?? [];
  const asked = words.findIndex((_, at) => request(words, at));
  return (
    asked >= 0 &&
    mentionsIn(words).some(
      ({ start, isVague }) =>
        !isVague &&
        start > asked &&
        start <= asked + 5 &&
        !indefinite(words, start - 1) &&
        !indefinite(words, start - 2),
    )
  );
}

/** The value in a reply to such a request. */
export function replyValue(text: string): Span[] {
  const sentences = sentencesOf(text);
  // "Sure. It is…"
  const linked = sentences.slice(0, 2).findIndex((words) => words[carriedValue(words) ?? words.length]);
  if (linked >= 0) return [valueFrom(sentences, linked, carriedValue(sentences[linked] ?? []) ?? 0)];
  return sentences.length > 0 ? [valueFrom(sentences, 0, 0)] : [];
}

function mentionsIn(words: Sentence): Mention[] {
  const mentions: Mention[] = [];
  for (let at = 0; at < words.length; ) {
    const skipped = harmless(words, at);
    const length = skipped ? 0 : noun(words, at) || vagueNoun(words, at);
    if (length) mentions.push({ start: at, end: at + length, isVague: !noun(words, at) });
    at += skipped || length || 1;
  }
  return mentions;
}

/** Where the value would start. */
function valueAfter(words: Sentence, { start, end }: Mention): number | undefined {
  if (indefinite(words, 0) && start <= 2) return undefined;
  if (/(?::|['’]s)$/.test(words[end - 1]?.written ?? "")) return end;
  const isQualified = qualifier(words, end) > 0;
  const isChange = Array.from({ length: 5 }).some((_, back) => change(words, start - 1 - back));
  let changedTo: number | undefined;
  for (let at = end; at < Math.min(words.length, end + (isQualified ? REACH : 3)); at++) {
    const written = words[at]?.written ?? "";
    if (link(words, at) || /^[:=–—-]$/.test(written) || (isQualified && written.endsWith(":")))
      return changedTo ?? at + 1;
    if (isChange && changeLink(words, at)) changedTo ??= at + 1;
  }
  if (changedTo !== undefined) return changedTo;
  const isIntroduced = phraseBefore(introduction, words, start) !== undefined;
  const isSetOff = words[end - 1]?.written.endsWith(",");
  // "Password, sunflower" or "password sunflower".
  const isHeading = start === 0 && (isSetOff || words.length === end + 1);
  return end < words.length && !isQualified && (isHeading || (isIntroduced && !isSetOff)) ? end : undefined;
}

function carriedValue(words: Sentence): number | undefined {
  const at = [0, 1].find((at) => link(words, at));
  return at === undefined || words.at(-1)?.written.endsWith("?") ? undefined : at + 1;
}

/** "Sunflower is my password", but not "what is my password". */
function valueBefore(words: Sentence, { start }: Mention): Span[] {
  // One word may come between, as in "is the wifi password".
  const at = phraseBefore(backLink, words, start) ?? phraseBefore(backLink, words, start - 1);
  if (!at || request(words, at - 1) || words.at(-1)?.written.endsWith("?")) return [];
  const from = Math.max(0, at - REACH);
  return spanOf(words.slice(from + change(words, from), at));
}

function isValue(words: Sentence, { isVague }: Mention): boolean {
  if (isVague) return words.slice(0, 1).some(looksOdd) || (words.length > 2 && words.slice(0, 3).every(isSpelled));
  if (remarkOpening(words, 0)) return false;
  const comma = words.findIndex(({ written }) => written.endsWith(","));
  const clause = comma < 0 ? words : words.slice(0, comma + 1);
  return !clause.every((_, at) => remark(words, at));
}

/** To the end of the sentence, and through those after it that go on spelling. */
function valueFrom(sentences: readonly Sentence[], index: number, first: number): Span {
  let last = index;
  while (goesOnSpelling(sentences[last + 1])) last++;
  return [sentences[index]?.[first]?.start ?? 0, sentences[last]?.at(-1)?.end ?? 0];
}

function goesOnSpelling(words: Sentence | undefined): boolean {
  return words !== undefined && (words.length === 1 || words.filter(isSpelled).length * 2 >= words.length);
}

/** Near the name of a secret, whatever looks like one is taken for one, however the sentence is built. */
function oddValues(words: Sentence): Span[] {
  const runs: Word[][] = [[]];
  for (const word of words) {
    if (isSpelled(word)) runs.at(-1)?.push(word);
    else runs.push([]);
  }
  const isLong = (run: Word[]) => run.length >= SPELLED_RUN || /^\d{4}/.test(run.map(({ plain }) => plain).join(""));
  return [...words.filter(looksOdd).map((word) => [word]), ...runs.filter(isLong)].flatMap(spanOf);
}

function looksOdd({ written, plain }: Word): boolean {
  // Addresses and settings have patterns of their own, which spare the part that is no secret.
  if (/:\/\/|=|^\d{1,3}(?:\.\d{1,3}){3}/.test(written)) return false;
  return /^\d{4}/.test(plain) || (plain.length >= 6 && /\d|\p{L}[!#$%&*]\p{L}/u.test(written));
}

function isSpelled(word: Word): boolean {
  return word.plain.length <= 1 || /^\d/.test(word.plain) || spelling([word], 0) > 0;
}

function spanOf(words: Sentence): Span[] {
  const [first, last] = [words[0], words.at(-1)];
  return first && last ? [[first.start, last.end]] : [];
}
