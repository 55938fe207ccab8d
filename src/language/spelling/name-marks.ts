// Marks the weekdays and months that are part of a name, so that no reader takes them for a day.
import { phraseAt, phrasesIn } from "../grammar/grammar.ts";
import { isBorder, type Token } from "../grammar/tokens.ts";
import type { Pack } from "../pack.ts";
import { isCapitalised, looksLikeName, mayBeName } from "./name-words.ts";

/** A weekday after a first name and a surname is a day. A month may yet be a third name: "Mary Ann May". */
const [WEEKDAY_PLACES, MONTH_PLACES] = [2, 3];
const LONGEST_ABBREVIATION = 3;

export function markNames(tokens: Token[], pack: Pack): void {
  const { weekdays, months } = pack.calendar;
  const { leadIns, titles, given, surnames } = pack.spelling.names;
  if (!tokens.some(({ word }) => weekdays.has(word) || months.has(word))) return;
  const said = { tokens, pack };
  for (const [index, { word }] of tokens.entries()) {
    const next = tokens[index + 1];
    if (!titles.has(word) || !next || !/^\.? ?$/.test(next.gap)) continue;
    // "Dr. March" and "Doctor Friday", but not "see the doctor Friday" or "the doctor. Friday is best".
    const isTitle = word.length <= LONGEST_ABBREVIATION || (next.gap === " " && isCapitalised(said, index));
    const isMonth = months.has(next.word) && (isTitle || (next.gap === " " && !goesOnAsDay(tokens, index + 1, pack)));
    if (isMonth || (isTitle && weekdays.has(next.word))) next.inName = true;
  }
  for (const { meaning, end } of phrasesIn(leadIns, tokens)) {
    if (meaning === "none" || meaning === "asked") continue;
    for (const [place, token] of tokens.slice(end, end + MONTH_PLACES).entries()) {
      const index = end + place;
      if (place > 0 && token.pause) break;
      if (weekdays.has(token.word) || months.has(token.word)) {
        const isPlaced = place > 0 || meaning === "certain" || given.has(token.word);
        if (
          !isPlaced ||
          place >= (weekdays.has(token.word) ? WEEKDAY_PLACES : MONTH_PLACES) ||
          goesOnAsDay(tokens, index, pack)
        )
          break;
        // "For my son Leo Friday" and "the name is Clark Friday" have all the name that they need.
        const previous = tokens[index - 1]?.word ?? "";
        const isComplete = meaning === "probable" || (surnames.has(previous) && !given.has(previous));
        if (place > 0 && weekdays.has(token.word) && isComplete) break;
        token.inName = true;
      } else if (!(place > 0 || meaning === "certain" ? mayBeName(said, index) : looksLikeName(said, index))) break;
    }
  }
}

/** "Friday at ten", "Friday morning", "Friday works". */
function goesOnAsDay(tokens: readonly Token[], index: number, { calendar, talk, replies }: Pack): boolean {
  const next = index + 1;
  if (isBorder(tokens, next)) return false;
  const isSmall = (at: number) => talk.attached.has(tokens[at]?.word ?? "") && !phraseAt(talk.courtesies, tokens, at);
  const after = isSmall(next) ? next + (isSmall(next + 1) ? 2 : 1) : next;
  const verdict = phraseAt(replies.cues, tokens, next) ?? phraseAt(replies.cues, tokens, next + 1);
  return (
    tokens[after]?.numeral !== undefined ||
    verdict?.meaning === "good" ||
    [calendar.dayParts, calendar.bounds, talk.refusalsAfter].some(
      (words) => phraseAt<unknown>(words, tokens, next) !== undefined,
    )
  );
}
