import { NOTHING, type Reader, type Reading, SHORT } from "../answers/reading.ts";
import { isRetracted } from "../answers/settle.ts";
import { phraseAt, phrasesIn, skipPhrases } from "../grammar/grammar.ts";
import { fold, isBorder } from "../grammar/tokens.ts";
import { isInQuestion, type Utterance } from "../grammar/utterance.ts";
import { requestOf } from "../listening/requests.ts";
import { type Unit, unitsOf } from "./units.ts";

const MOST_WORDS = 6;
const MOST_UNITS = 80;

export const readName: Reader = (utterance) => {
  const { tokens, pack } = utterance;
  if (requestOf(utterance)) return NOTHING;
  const leadIns = phrasesIn(pack.spelling.nameLeadIns, tokens);
  const certain = leadIns.find(({ meaning }) => meaning === "certain");
  if (certain) return nameFrom(utterance, certain.end, true);
  const start = afterPreamble(utterance);
  if (phraseAt(pack.talk.questionStarts, tokens, start)) return NOTHING;
  return nameFrom(utterance, start, leadIns.some(({ end }) => end === start) && isCapitalised(utterance, start));
};

/** Past "Yes, hello, this is". */
function afterPreamble({ tokens, pack: { talk, spelling, replies } }: Utterance): number {
  for (let index = 0; ; ) {
    index = skipPhrases([talk.openers, talk.courtesies, talk.corrections, spelling.nameLeadIns], tokens, index);
    const cue = phraseAt(replies.cues, tokens, index);
    const isReply =
      cue && (cue.meaning === "yes" || isBorder(tokens, cue.end) || phraseAt(spelling.nameLeadIns, tokens, cue.end));
    if (!isReply) return index;
    index = cue.end;
  }
}

export const mentionedName: Reader = (utterance) => {
  const leadIn = phrasesIn(utterance.pack.spelling.nameLeadIns, utterance.tokens).find(
    ({ meaning, end }) =>
      meaning === "certain" || (meaning === "likely" && isCapitalised(utterance, end) && !isInQuestion(utterance, end)),
  );
  return leadIn ? nameFrom(utterance, leadIn.end, true) : NOTHING;
};

function isCapitalised({ tokens, pack }: Utterance, index: number): boolean {
  const { raw = "", word = "", pause } = tokens[index] ?? {};
  return /^\p{Lu}\p{Ll}/u.test(raw) && !pause && !pack.talk.common.has(word) && !pack.calendar.weekdays.has(word);
}

/** An introduced name may run on into a sentence. Any other must fill its clause, or it is just words. */
function nameFrom(utterance: Utterance, from: number, isIntroduced: boolean): Reading {
  const { tokens, pack } = utterance;
  const { spelling, talk } = pack;
  const units = unitsOf(utterance)
    .filter(({ start }) => start >= from)
    .slice(0, MOST_UNITS);
  let names: string[] = [];
  let replaced: string[] = [];
  let end = from;
  let resumeAt = from;
  for (const [i, unit] of units.entries()) {
    const token = tokens[unit.start];
    if (!token || unit.start < resumeAt || unit.kind === "aside") continue;
    const afterCorrection = skipPhrases([talk.corrections], tokens, unit.start);
    const link = phraseAt(spelling.nameLinks, tokens, unit.start);
    const letters = lettersFrom(utterance, units.slice(i));
    if (names.length && afterCorrection > unit.start) {
      [replaced, names] = [names, []];
      resumeAt = skipPhrases([spelling.nameLeadIns], tokens, afterCorrection);
    } else if (link) resumeAt = link.end;
    else if (letters.length > 2 || (letters.length > 1 && !isNameWord(utterance, units[i + letters.length]))) {
      names = withSpelling(names, letters.map(({ text }) => text).join(""));
      end = resumeAt = letters.at(-1)?.end ?? end;
    } else if (!names.length && spelling.titles.has(token.word)) resumeAt = unit.end;
    else if (
      isNameWord(utterance, unit) ||
      (names.length && continuesName(utterance, units.slice(i, i + 3))) ||
      isInitial(utterance, unit, units[i + 1])
    ) {
      // A new clause is more of the name only if nothing else is in it.
      const followsName = (names.at(-1)?.length ?? 0) > 1;
      if (followsName && token.pause && !fillsClause(utterance, units.slice(i))) break;
      // "Smith, John Smith" starts again. "García García" has no pause.
      const rest = units.slice(i, i + MOST_WORDS).map(({ text }) => text);
      if (token.pause && names.length === 1 && rest.length > 1 && rest.includes(fold(names[0] ?? ""))) names = [];
      const isParticle = names.length > 0 && spelling.nameParticles.has(token.raw);
      const word = isParticle ? token.raw : cased(token.raw);
      names.push(token.gap === "-" && names.length ? `${names.pop()}-${word}` : word);
      end = unit.end;
    } else if (mayFollowName(utterance, unit, units.slice(i, i + 12), isIntroduced)) break;
    else return NOTHING;
  }
  if (isRetracted(utterance, end) && (names.length || replaced.length)) return SHORT;
  // "Sam Reed, sorry, Reid" mends one word.
  const [mended] = names;
  if (mended && names.length === 1 && replaced.some((name) => isAlike(name, mended)))
    names = withSpelling(replaced, mended);
  if (!names.length) names = replaced;
  const isWrittenAddress = tokens.slice(from, end + 1).some(({ gap }) => /[@_]/.test(gap));
  return names.length && names.length <= MOST_WORDS && !isWrittenAddress ? { values: [names.join(" ")], end } : NOTHING;
}

function isNameWord({ tokens, pack }: Utterance, unit: Unit | undefined): boolean {
  if (unit?.kind !== "word" || tokens[unit.start]?.numeral) return false;
  return !pack.talk.common.has(unit.text) && !phraseAt(pack.talk.courtesies, tokens, unit.start);
}

const isInitial = (utterance: Utterance, unit: Unit, next?: Unit) =>
  unit.kind === "letter" &&
  unit.end - unit.start === 1 &&
  utterance.tokens[unit.start]?.word.length === 1 &&
  (!utterance.pack.talk.common.has(unit.text) || utterance.tokens[unit.end]?.gap.startsWith(".")) &&
  (next?.kind === "letter" || isNameWord(utterance, next));

/** Particles on the way to another name ("de la Cruz"), or a last word that the recogniser took for one ("Grace Good"). */
function continuesName(utterance: Utterance, units: readonly Unit[]): boolean {
  const { tokens, pack } = utterance;
  const said = units.flatMap(({ start }) => tokens[start] ?? []);
  const next = units.findIndex((unit) => isNameWord(utterance, unit));
  if (next > 0 && said.slice(0, next).every(({ word }) => pack.spelling.nameParticles.has(word))) return true;
  const [{ raw = "", word = "", pause = false } = {}, following] = said;
  return /^\p{Lu}\p{Ll}*$/u.test(raw) && !pause && (following?.pause ?? true) && !pack.calendar.weekdays.has(word);
}

function mayFollowName(
  { tokens, pack }: Utterance,
  { start, kind }: Unit,
  rest: readonly Unit[],
  isIntroduced: boolean,
): boolean {
  if (
    isBorder(tokens, start) ||
    [pack.spelling.afterNames, pack.talk.courtesies].some((next) => phraseAt(next, tokens, start))
  )
    return true;
  const isAddress = rest.some((unit) => unit.text === "." || tokens[unit.start]?.gap.includes("@"));
  return isIntroduced && kind !== "digits" && !isAddress;
}

function fillsClause(utterance: Utterance, units: readonly Unit[]): boolean {
  const next = units.findIndex(({ start }, i) => i > 0 && isBorder(utterance.tokens, start));
  return units.slice(0, next < 0 ? undefined : next).every((unit) => isNameWord(utterance, unit));
}

/** The letters of one spelled word. A wider gap than those before starts the next: "S-A-M R-E-I-D". */
function lettersFrom({ tokens }: Utterance, units: readonly Unit[]): Unit[] {
  const widthBefore = (unit?: Unit) => {
    const token = unit && tokens[unit.start];
    return token?.pause ? 2 : Number(token?.gap.includes(" "));
  };
  const isPlain = (unit?: Unit) => unit !== undefined && unit.end - unit.start === 1;
  const end = units.findIndex(
    (unit, i) =>
      unit.kind !== "letter" ||
      (i > 2 &&
        isPlain(unit) &&
        isPlain(units[i - 1]) &&
        units[i + 2]?.kind === "letter" &&
        widthBefore(unit) > widthBefore(units[1]) &&
        !tokens[unit.start]?.gap.includes(".")),
  );
  return units.slice(0, end < 0 ? undefined : end);
}

/** A spelled word replaces the word, or the whole name, that it sounds like. Otherwise it is one more. */
function withSpelling(names: readonly string[], spelled: string): string[] {
  const [first = "", ...rest] = names;
  if (rest.length && fold(spelled).startsWith(fold(first)) && isAlike(rest.join(""), spelled.slice(first.length))) {
    return rest.length === 1 ? [first, cased(spelled.slice(first.length))] : [...names];
  }
  const index = names.findLastIndex((name) => isAlike(name, spelled));
  if (index < 0) return [...names, cased(spelled)];
  // Nobody spells accents.
  return fold(names[index] ?? "") === fold(spelled) ? [...names] : names.with(index, cased(spelled));
}

/** Whether more than half of the longer word's letters appear in order in the other. */
function isAlike(a: string, b: string): boolean {
  const [left, right] = [fold(a).slice(0, MOST_UNITS), fold(b).slice(0, MOST_UNITS)];
  let row = Array.from({ length: right.length + 1 }, () => 0);
  for (const letter of left) {
    const next = [0];
    for (const [i, other] of [...right].entries())
      next.push(letter === other ? (row[i] ?? 0) + 1 : Math.max(row[i + 1] ?? 0, next[i] ?? 0));
    row = next;
  }
  return (row.at(-1) ?? 0) * 2 > Math.max(left.length, right.length);
}

/** Mixed case is the recogniser's own knowledge ("McKay"), and is kept. */
function cased(word: string): string {
  if (/\p{Lu}/u.test(word) && /\p{Ll}/u.test(word)) return word;
  return word.toLowerCase().replace(/(?<=^|^.['’])\p{L}/gu, (letter) => letter.toUpperCase());
}
