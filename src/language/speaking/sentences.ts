// Each decision rests on the current sentence and a bounded look ahead, and waits when the text runs out first.
// That is why the sentences are the same however the text was cut into chunks.
import { fold } from "../grammar/tokens.ts";
import { byLanguage, memoized } from "../memo.ts";
import type { Pack } from "../pack.ts";
import { packFor } from "../packs/index.ts";
import type { StopWords } from "./speech.ts";

const LONG_SENTENCE = 300;
/** Where a sentence with no space in it is cut. */
const LONGEST_SENTENCE = 1000;
const LOOK_AHEAD = 40;
/** Brackets, quotes, links and tags are not split, unless they stay open for longer than this. */
const LONGEST_ASIDE = 160;
const OPENING = /[([«“<]/;
const CLOSING = /[)\]»”>]/;
const LOW_SURROGATE = /[\udc00-\udfff]/;

/** A closing mark with the quotes, brackets and emphasis that may follow it. */
const STOP = /[.!?…]{1,8}["'”’»)\]*_]{0,8}(?:<\/\w{1,8}>){0,3}/y;

/** Splits off the sentences known to have ended. Append the next chunk to `rest`. */
export function takeSentences(buffer: string, language: string): { sentences: string[]; rest: string } {
  const pack = packFor(language);
  // Half a character is neither a letter nor a sign yet.
  const text = buffer.replace(/[\ud800-\udbff]$/, "");
  const sentences: string[] = [];
  let start = 0;
  for (;;) {
    while (/\s/.test(buffer.charAt(start))) start++;
    const end = sentenceEnd(text, start, pack);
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
  let asideEnd = start;
  for (let at = start; at < text.length; at++) {
    const character = text.charAt(at);
    if (character === "\n") return at;
    if (at - start >= LONGEST_SENTENCE && !LOW_SURROGATE.test(character)) return at;
    if (at - start >= LONG_SENTENCE && space) return comma ?? space;
    if (OPENING.test(character) && /^[\p{L}\d¿¡/*]/u.test(text.charAt(at + 1))) asideEnd = at + LONGEST_ASIDE;
    if (CLOSING.test(character)) asideEnd = at;
    if (character === " " && at >= asideEnd) [comma, space] = [text[at - 1] === "," ? at : comma, at];
    STOP.lastIndex = at;
    const stop = STOP.exec(text)?.[0];
    if (!stop) continue;
    const end = at + stop.length;
    if (CLOSING.test(stop)) asideEnd = at;
    const before = text.slice(Math.max(start, at - LOOK_AHEAD), at);
    const ends = endsHere(before, stop, text.slice(end, end + LOOK_AHEAD), pack);
    if (ends === undefined) return undefined;
    if (ends && at >= asideEnd) return end;
    at = end - 1;
  }
  return undefined;
}

/** What the word before a dot makes of it. */
function kindOf(before: string, stop: string, { titles, closing, names }: StopWords) {
  const written = /(?<![\p{L}\d.@'’°])[\p{L}.]*$/u.exec(before)?.[0] ?? "";
  const word = stop === "." ? fold(written).replaceAll(".", "") : "";
  const isListNumber = stop.startsWith(".") && /^[*_#•\s]*(?:\d{1,2}|[a-d])$/.test(before);
  if (!before || isListNumber || titles.has(word)) return "title";
  // A small letter after a number is a unit, and after another one it ends "т. д.".
  if (closing.has(word) || (word && /(?:(?<!\d)\d{1,4}|(?<!\p{L})\p{Ll}\.) \p{Ll}$/u.test(before))) return "closing";
  if (names.has(word) || (word && /^(?:\p{L}\.)*\p{L}$/u.test(written))) return "initial";
  return /^[.!?]$|^[!?]+$/.test(stop.replace(/[*_]|<.*>/g, "")) && !before.endsWith(" ") ? "plain" : "trailing";
}

/** Undefined until there is enough text to tell. */
function endsHere(before: string, stop: string, after: string, { speech, talk }: Pack): boolean | undefined {
  const mayGrow = after.length < LOOK_AHEAD;
  if (mayGrow && /^(?:<\/?\w{0,8})?$/.test(after)) return undefined;
  const kind = kindOf(before, stop, speech.stops);
  if (kind === "title") return false;
  if (!/^\s/.test(after)) {
    // A model that goes on after a tool call leaves no space: "Let me check.We have one."
    if (kind !== "plain" || !/(?:^| )\p{L}*\p{Ll}{2}$/u.test(before)) return false;
    return mayGrow && /^\p{Lu}[\p{Ll}'’]*$/u.test(after) ? undefined : /^(?:[¿¡]|\p{Lu}[\p{Ll}'’]*[ ,])/u.test(after);
  }
  if (kind === "plain") return true;

  const [seen = "", opening = "", next = ""] = /^[^\S\n]*([¿¡"“«(*_]*)([\p{L}'’]*)/u.exec(after) ?? [];
  const isCut = seen.length === after.length && mayGrow;
  if (/[¿¡]/.test(opening)) return true;
  if (!next) return isCut ? undefined : kind === "trailing" && !/[.—–-]/.test(after.charAt(seen.length));
  if (!/^\p{Lu}/u.test(next)) return false;
  if (kind === "initial") {
    // "Dr. Lee" goes on and "Main St. We" does not, but a lone capital may be one more initial.
    return isCut ? undefined : talk.common.has(fold(next)) && (next.length > 1 || after[seen.length] !== ".");
  }
  const continuations = kind === "closing" ? [...speech.stops.continuations] : [];
  if (isCut) return continuations.some((continuation) => continuation.startsWith(fold(next))) ? undefined : true;
  return !continuations.includes(fold(next));
}
