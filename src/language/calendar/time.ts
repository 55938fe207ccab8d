import { NOTHING, type Reader, type Reading, SHORT } from "../answers/reading.ts";
import { isRefused, settle } from "../answers/settle.ts";
import type { Utterance } from "../grammar/utterance.ts";
import type { Expectation, Locale } from "../types.ts";
import { loneMinutesIn, withMendedMinutes } from "./minutes.ts";
import { merged, only, type Piece, piecesAbout, piecesIn } from "./pieces.ts";
import { isStretch, timesMeant } from "./times-meant.ts";
import type { When } from "./words.ts";

export const readTime: Reader = (utterance, expectation, locale) => {
  const pieces = withMendedMinutes(utterance, piecesIn(utterance, locale, utterance.pack.calendar.bareTimes), locale);
  const minutes = loneMinutesIn(utterance, pieces, locale);
  if (minutes) return minutes.end === utterance.tokens.length ? SHORT : NOTHING;
  return timeAmong(pieces.map(loosened), utterance, expectation, locale);
};

/** Only an answer may be loose. A time that is volunteered was said before anything was offered. */
function loosened(piece: Piece): Piece {
  const { hour, minute, sharp, part } = piece.meaning;
  const isLoose = hour !== undefined && minute === undefined && !sharp && !part;
  return isLoose ? { ...piece, meaning: { ...piece.meaning, loose: true } } : piece;
}

export const mentionedTime: Reader = (utterance, expectation, locale) => {
  const pieces = piecesIn(utterance, locale, utterance.pack.calendar.bareTimes).filter(
    // A bare number is a time straight after a part of the day: "tomorrow morning, ten".
    ({ bare, start }, i, all) => !bare || (all[i - 1]?.end === start && all[i - 1]?.meaning.part),
  );
  return timeAmong(withMendedMinutes(utterance, pieces, locale), utterance, expectation, locale);
};

const isWhole = (when: When) => (when.hour ?? when.unit) !== undefined;

function aboutTheTime(when: When): When {
  const fields = only(
    when,
    when.unit === "minutes" || when.unit === "hours"
      ? ["count", "unit", "ago"]
      : ["hour", "minute", "before", "exact", "part", "bound", "until", "lasts", "loose", "orTime"],
  );
  const { bound: _, ...unbound } = fields;
  // With no hour, a bound is a day's.
  return fields.hour === undefined ? unbound : { minute: 0, ...fields };
}

function timeAmong(pieces: readonly Piece[], utterance: Utterance, expectation: Expectation, locale: Locale): Reading {
  const mentions = piecesAbout(utterance, pieces, aboutTheTime, isWhole);
  const [lone, ...others] = mentions;
  // "Not mornings" leaves the rest of the day.
  if (lone && !others.length && isStretch(lone.meaning) && isRefused(utterance, lone, 0)) {
    const refused = timesMeant(lone.meaning, expectation, locale);
    const offered = timesMeant({}, expectation, locale);
    return { values: offered.filter((time) => !refused.includes(time)), vague: true };
  }
  return settle(utterance, mentions, {
    valuesOf: (when) => [when, when.orTime ?? []].flat().flatMap((each) => timesMeant(each, expectation, locale)),
    isVague: isStretch,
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
