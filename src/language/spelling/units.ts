import { phraseAt, type Span, scan } from "../grammar/grammar.ts";
import { fold, isWritten } from "../grammar/tokens.ts";
import type { Utterance } from "../grammar/utterance.ts";

/** A stretch of a dictated name or address. */
export interface Unit extends Span {
  kind: "letter" | "digits" | "symbol" | "word" | "aside";
  text: string;
}

/** So many code words in a row are spelling, and not someone called Victor or Charlie. */
const SHORTEST_CODE_RUN = 3;

export function unitsOf(utterance: Utterance): Unit[] {
  const units = scan(0, utterance.tokens.length, (index) => unitAt(utterance, index));
  const isCode = ({ kind, text }: Unit) => kind === "word" && utterance.pack.spelling.alphabet.has(text);
  let run: Unit[] = [];
  for (const unit of [...units, undefined]) {
    if (unit && (unit.kind === "letter" || isCode(unit))) run.push(unit);
    else {
      // In "Mike S M I T H" the one code word is a name.
      if (run.length >= SHORTEST_CODE_RUN && run.filter(isCode).length > 1) {
        for (const code of run.filter(isCode)) Object.assign(code, { kind: "letter", text: code.text.charAt(0) });
      }
      run = [];
    }
  }
  return units;
}

function unitAt(utterance: Utterance, start: number): Unit | undefined {
  const { tokens, pack } = utterance;
  const token = tokens[start];
  if (!token) return undefined;
  const aside = phraseAt(pack.spelling.asides, tokens, start);
  if (aside) return { ...aside, kind: "aside", text: "" };
  const symbol = phraseAt(pack.spelling.symbols, tokens, start);
  if (symbol) return { ...symbol, kind: "symbol", text: symbol.meaning };
  const letter = letterAt(utterance, start);
  if (letter) return letter;
  const times = pack.numbers.repeats.get(token.word) ?? 1;
  const repeated = times > 1 ? (letterAt(utterance, start + 1) ?? digitsAt(utterance, start + 1)) : undefined;
  if (repeated) return { ...repeated, start, text: repeated.text.repeat(times) };
  return digitsAt(utterance, start) ?? { start, end: start + 1, kind: "word", text: token.word };
}

function digitsAt({ tokens }: Utterance, start: number): Unit | undefined {
  const numeral = tokens[start]?.numeral;
  return numeral && !numeral.ordinal ? { start, end: numeral.end, kind: "digits", text: numeral.digits } : undefined;
}

/** A letter or its name, with the example that may follow: "B as in boy". */
function letterAt({ tokens, pack }: Utterance, start: number): Unit | undefined {
  const { letterNames, examples } = pack.spelling;
  const token = tokens[start];
  if (!token || isWritten(token) || (token.numeral && token.word.length > 1)) return undefined;
  const name = phraseAt(letterNames, tokens, start);
  const text = name?.meaning ?? (token.word.length === 1 ? token.raw.toLowerCase() : undefined);
  if (!text) return undefined;
  const end = name?.end ?? start + 1;
  const link = phraseAt(examples, tokens, end);
  const example = link && tokens[link.end];
  const isExample =
    example &&
    !example.pause &&
    example.word.length > 2 &&
    !phraseAt(letterNames, tokens, link.end) &&
    !phraseAt(pack.spelling.symbols, tokens, link.end);
  // The example is easier to hear than the letter, so it decides when the link cannot itself be a letter.
  if (isExample && (example.word.startsWith(fold(text)) || link.end - link.start > 1)) {
    return { start, end: link.end + 1, kind: "letter", text: example.word.charAt(0) };
  }
  return { start, end, kind: "letter", text };
}
