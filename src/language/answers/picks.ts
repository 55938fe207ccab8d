// An option picked by its place: "the second one", "the later one".
import { calendarPieces } from "../calendar/pieces.ts";
import { parseClock, parseDay } from "../days.ts";
import { indicesOf, type Match, phraseAt, scan } from "../grammar/grammar.ts";
import { isBorder } from "../grammar/tokens.ts";
import { type Utterance, utteranceOf } from "../grammar/utterance.ts";
import type { Pick } from "../pack.ts";
import type { Expectation, Locale, Option, Value } from "../types.ts";

export const isDay = ({ value }: Option) => parseDay(value) !== undefined;
export const isTime = ({ value }: Option) => parseClock(value) !== undefined;

export function picksIn(utterance: Utterance, options: readonly Option[], locale: Locale): Match<Value>[] {
  // The ordinal of "May the second" picks nothing.
  const taken = indicesOf(
    calendarPieces(utterance, locale).filter(({ meaning }) => Object.keys(meaning).join() !== "day"),
  );
  return scan(0, utterance.tokens.length, (index) =>
    taken.has(index) ? undefined : pickAt(utterance, index, options),
  );
}

/** The rest of an answer, so that "the second" is not also taken for a day of the month. */
export function withoutPicks(written: string, { options = [] }: Expectation, locale: Locale): string {
  const utterance = utteranceOf(written, locale.language);
  const { text, tokens } = utterance;
  let from = 0;
  const parts = picksIn(utterance, options, locale).map(({ start, end }) => {
    const part = text.slice(from, tokens[start]?.at);
    from = tokens[end]?.at ?? text.length;
    return part;
  });
  return parts.join("") + text.slice(from);
}

function pickAt({ tokens, pack }: Utterance, start: number, options: readonly Option[]): Match<Value> | undefined {
  const { picks, pickNouns, notPicks } = pack.replies;
  const pick = phraseAt(picks, tokens, start);
  if (!pick || tokens[start - 1]?.numeral || (tokens[start - 1]?.idiom && !tokens[start]?.pause)) return undefined;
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
