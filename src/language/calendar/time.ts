import type { Reader, Reading } from "../answers/reading.ts";
import { isRefused, settle } from "../answers/settle.ts";
import { parseClock } from "../days.ts";
import type { Utterance } from "../grammar/utterance.ts";
import { utteranceOf } from "../grammar/utterance.ts";
import type { Expectation, Locale } from "../types.ts";
import { merged, only, type Piece, piecesAbout, piecesIn } from "./pieces.ts";
import { distanceFrom, type Stretch, stretchMeant, timesMeant } from "./times-meant.ts";
import type { When } from "./words.ts";

export const readTime: Reader = (utterance, expectation, locale) =>
  timeAmong(piecesIn(utterance, locale, utterance.pack.calendar.bareTimes), utterance, expectation, locale);

export const mentionedTime: Reader = (utterance, expectation, locale) => {
  const pieces = piecesIn(utterance, locale, utterance.pack.calendar.bareTimes).filter(
    // A bare number is a time straight after a part of the day: "tomorrow morning, ten".
    ({ bare, start }, i, all) => !bare || (all[i - 1]?.end === start && all[i - 1]?.meaning.part),
  );
  return pieces.some(({ meaning }) => isWhole(aboutTheTime(meaning)) && !meaning.bound)
    ? timeAmong(pieces, utterance, expectation, locale)
    : { values: [] };
};

const isWhole = (when: When) => (when.hour ?? when.unit) !== undefined;

function aboutTheTime(when: When): When {
  const fields = only(
    when,
    when.unit === "minutes" || when.unit === "hours"
      ? ["count", "unit", "ago"]
      : ["hour", "minute", "before", "exact", "part", "bound", "until"],
  );
  const { bound: _, ...unbound } = fields;
  // With no hour, a bound is a day's.
  return fields.hour === undefined ? unbound : { minute: 0, ...fields };
}

function timeAmong(pieces: Piece[], utterance: Utterance, expectation: Expectation, locale: Locale): Reading {
  return settle(utterance, piecesAbout(utterance, pieces, aboutTheTime, isWhole), {
    valuesOf: (when) => timesMeant(when, expectation, locale),
    isVague: () => true,
    // A part of the day adds nothing to "3 p.m.".
    merge: (earlier, later) =>
      isWhole(earlier) === isWhole(later)
        ? merged(earlier, later)
        : isWhole(later)
          ? { ...earlier, ...later }
          : { ...later, ...earlier },
    amend: (earlier, later) => (isWhole(later) ? { ...only(earlier, ["part"]), ...later } : { ...earlier, ...later }),
  });
}

/** The stretch of the day that a caller asks for without naming a time: "afternoon", "after three", "not mornings". */
export function stretchIn(text: string, locale: Locale): Stretch | undefined {
  const utterance = utteranceOf(text, locale.language);
  const pieces = piecesAbout(utterance, piecesIn(utterance, locale), aboutTheTime, isWhole);
  if (pieces.some(({ meaning }) => isWhole(meaning) && !meaning.bound)) return undefined;
  const isWanted = (piece: Piece, i: number) => !isRefused(utterance, piece, pieces[i - 1]?.end ?? 0);
  const wanted = pieces.findLast(isWanted);
  const named = wanted ?? pieces.at(-1);
  if (!named) return undefined;
  const [from, to] = stretchMeant(named.meaning, locale);
  return wanted ? [from, to] : [to, from];
}

/** False for anything that is not a time. */
export function isWithin(time: unknown, stretch: Stretch): boolean {
  const minutes = parseClock(time);
  return minutes !== undefined && distanceFrom(stretch, minutes) === 0;
}
