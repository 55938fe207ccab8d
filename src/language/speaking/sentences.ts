// Each decision rests on the current sentence and a bounded look ahead, and waits when the text runs out first.
// That is why the sentences are the same however the text was cut into chunks.
import { fold } from "../grammar/tokens.ts";
import { byLanguage, memoized } from "../memo.ts";
import type { Pack } from "../pack.ts";
import { packFor } from "../packs/index.ts";

const LONG_SENTENCE = 300;
/** Where a sentence with no space in it is cut. */
const LONGEST_SENTENCE = 1000;
const LOOK_AHEAD = 40;

/** A closing mark with the quotes, brackets and emphasis that may follow it. */
const STOP = /[.!?…]{1,8}["'”’»)\]*_]{0,8}/y;

/** Splits off the sentences known to have ended. Append the next chunk to `rest`. */
export function takeSentences(buffer: string, language: string): { sentences: string[]; rest: string } {
  const pack = packFor(language);
  const sentences: string[] = [];
  let start = 0;
  for (;;) {
    while (/\s/.test(buffer.charAt(start))) start++;
    const end = sentenceEnd(buffer, start, pack);
    if (end === undefined) return { sentences, rest: buffer.slice(start) };
    sentences.push(buffer.slice(start, end).trim());
    start = end;
  }
}

export const sentencesOf = memoized(
  (text: string, language: string): readonly string[] => takeSentences(`${text}\n`, language).sentences,
  byLanguage,
);

function sentenceEnd(text: string, start: number, pack: Pack): number | undefined {
  let comma: number | undefined;
  let space: number | undefined;
  for (let at = start; at < text.length; at++) {
    const character = text.charAt(at);
    if (character === "\n" || at - start >= LONGEST_SENTENCE) return at;
    if (at - start >= LONG_SENTENCE && space) return comma ?? space;
    if (character === " ") [comma, space] = [text[at - 1] === "," ? at : comma, at];
    STOP.lastIndex = at;
    const stop = STOP.exec(text)?.[0];
    if (!stop) continue;
    const end = at + stop.length;
    const ends = endsHere(
      text.slice(Math.max(start, at - LOOK_AHEAD), at),
      stop,
      text.slice(end, end + LOOK_AHEAD),
      pack,
    );
    if (ends !== false) return ends && end;
    at = end - 1;
  }
  return undefined;
}

/** Undefined until there is enough text to tell. */
function endsHere(before: string, stop: string, after: string, { speech, talk, calendar }: Pack): boolean | undefined {
  if (!after) return undefined;
  if (!/^\s/.test(after)) return false;
  const written = /(?<![\p{L}\d.@'’])[\p{L}.]*$/u.exec(before)?.[0] ?? "";
  const word = stop === "." ? fold(written).replaceAll(".", "") : "";
  const isListNumber = stop.startsWith(".") && /^[*_#•\s]*\d{1,2}$/.test(before);
  if (!before || isListNumber || speech.titles.has(word)) return false;
  const mayClose = speech.closingAbbreviations.has(word);
  const isInitial = !mayClose && (/^(?:\p{L}\.)*\p{L}$/u.test(word && written) || speech.nameAbbreviations.has(word));
  if (!mayClose && !isInitial && /^[.!?]$|^[!?]+$/.test(stop)) return true;

  const [seen = "", opening = "", next = ""] = /^[^\S\n]*([¿¡"“«(*_]*)([\p{L}'’]*)/u.exec(after) ?? [];
  const isCut = seen.length === after.length && after.length < LOOK_AHEAD;
  if (/[¿¡]/.test(opening)) return true;
  if (!next) return isCut ? undefined : !mayClose && !isInitial;
  if (!/^\p{Lu}/u.test(next)) return false;
  if (isInitial) {
    // "Dr. Lee" goes on and "Main St. We" does not, but a lone capital may be one more initial.
    return isCut ? undefined : talk.common.has(fold(next)) && (next.length > 1 || after[seen.length] !== ".");
  }
  const continuations = mayClose ? [...calendar.weekdays.keys(), ...speech.timeZones] : [];
  if (isCut) return continuations.some((continuation) => continuation.startsWith(fold(next))) ? undefined : true;
  return !continuations.includes(fold(next));
}
