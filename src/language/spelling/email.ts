import { NOTHING, type Reader, SHORT } from "../answers/reading.ts";
import { isRetracted } from "../answers/settle.ts";
import { indicesOf, phrasesIn } from "../grammar/grammar.ts";
import { fold } from "../grammar/tokens.ts";
import type { Utterance } from "../grammar/utterance.ts";
import { type Unit, unitsOf } from "./units.ts";

const LONGEST_ADDRESS = 254;
const ADDRESS = /^[a-z\d_](?:[\w+-]|\.(?![.@]))*@(?:[a-z\d][a-z\d-]*\.)+[a-z]{2,}$/;
const WRITTEN = /(?<![\w.+-])[\w.+-]{1,64}@[a-z\d.-]{1,250}[a-z]/gi;

export const readEmail: Reader = (utterance) => {
  const units = withWrittenSymbols(utterance);
  const at = units.findLastIndex(
    ({ text }, i) => text === "@" && units.slice(i, i + LONGEST_ADDRESS).some((unit) => unit.text === "."),
  );
  if (at < 0) {
    const isUnderWay =
      units.slice(-3).some(({ kind }) => kind === "symbol") ||
      (units.length > 1 && units.slice(-2).every(({ kind }) => kind !== "word"));
    return isUnderWay ? SHORT : NOTHING;
  }
  const domain = domainAfter(units.slice(at + 1, at + LONGEST_ADDRESS));
  const end = domain.at(-1)?.end ?? 0;
  const mailbox = mailboxBefore(units.slice(Math.max(0, at - LONGEST_ADDRESS), at), utterance);
  const address = fold(`${textOf(mailbox)}@${textOf(domain)}`);
  if (isRetracted(utterance, end)) return SHORT;
  if (address.length <= LONGEST_ADDRESS && ADDRESS.test(address)) return { values: [address], end };
  return mailbox.length && end === utterance.tokens.length ? SHORT : NOTHING;
};

const textOf = (units: readonly Unit[]) => units.map(({ text }) => text).join("");

/** Adds the symbols that the recogniser wrote, and keeps the words of a written address as they are. */
function withWrittenSymbols(utterance: Utterance): Unit[] {
  const { tokens, text } = utterance;
  const written = indicesOf(
    Array.from(text.matchAll(WRITTEN), ({ 0: address, index }) => ({ start: index, end: index + address.length })),
  );
  return unitsOf(utterance).flatMap((unit): Unit[] => {
    const { start } = unit;
    const { gap = "", at = 0, word = "" } = tokens[start] ?? {};
    const previous = tokens[start - 1]?.word ?? "";
    // The marks in "J-O-N" and "J.O.N" only separate letters.
    const isSpelling = word.length === 1 && previous.length === 1 && (gap === "-" || (gap === "." && !written.has(at)));
    const marks =
      gap.includes("@") || gap.includes("_")
        ? gap.replace(/[^@_]/g, "")
        : start && /^[.+-]$/.test(gap) && !isSpelling
          ? gap
          : "";
    const symbols = Array.from(marks, (mark): Unit => ({ start, end: start, kind: "symbol", text: mark }));
    if (!written.has(at)) return unit.kind === "aside" ? symbols : [...symbols, unit];
    const last = tokens[unit.end - 1];
    const verbatim = text.slice(at, (last?.at ?? 0) + (last?.raw.length ?? 0));
    return [...symbols, { ...unit, kind: word.length > 1 ? "word" : unit.kind, text: verbatim }];
  });
}

/** Back from the "@" to where the sentence around the address ends. */
function mailboxBefore(units: readonly Unit[], { tokens, pack }: Utterance): Unit[] {
  const { talk, spelling } = pack;
  const from = units[0]?.start ?? 0;
  const leadIns = indicesOf(
    [spelling.emailLeadIns, talk.corrections, talk.courtesies].flatMap((cues) => phrasesIn(cues, tokens, from)),
  );
  const isGlued = (unit?: Unit) => unit !== undefined && tokens[unit.start]?.gap === "";
  const start = units.findLastIndex((unit, i) => {
    const next = units[i + 1];
    if (unit.text === "@") return true;
    if (!next || isGlued(unit) || isGlued(next) || (units[i - 1]?.kind === "symbol" && units[i - 1]?.text !== "@"))
      return false;
    if (next.kind === "symbol") return false;
    const endsSentence = unit.kind === "word" && next.kind === "word" && tokens[next.start]?.pause;
    return endsSentence || leadIns.has(unit.start) || (unit.kind === "word" && talk.common.has(unit.text));
  });
  return units.slice(start + 1);
}

/** On from the "@" to the end of the last label. */
function domainAfter(units: readonly Unit[]): Unit[] {
  const firstDot = units.findIndex(({ text }) => text === ".");
  const end = units.findIndex((unit, i) => {
    const previous = units[i - 1];
    if (i <= firstDot || unit.kind === "symbol" || previous?.kind === "symbol") return unit.text === "@";
    return !(unit.kind !== "word" && previous?.kind !== "word") && units[i + 1]?.text !== ".";
  });
  return end < 0 ? [...units] : units.slice(0, end);
}
