// A model gives no sound until its whole input is done, so a sentence is spoken in pieces.

export interface Piece {
  text: string;
  /** The silence after it. */
  pauseMs: number;
}

/** A word or two alone comes out mangled, so it joins the next clause. */
const FEWEST_CHARACTERS = 12;
/** About four seconds of speech, which bounds the wait for the first sound. */
const MOST_CHARACTERS = 64;
const PAUSES_MS = { word: 20, clause: 150, sentence: 250 };

export function piecesOf(sentence: string): Piece[] {
  const pieces = clausesOf(sentence).flatMap((clause) =>
    evenParts(clause).map((text, index, parts) => ({
      text,
      pauseMs: index < parts.length - 1 ? PAUSES_MS.word : PAUSES_MS.clause,
    })),
  );
  return pieces.with(-1, { text: pieces.at(-1)?.text ?? "", pauseMs: PAUSES_MS.sentence });
}

function clausesOf(sentence: string): string[] {
  const clauses: string[] = [];
  // A full stop within a sentence is an abbreviation's, so it ends no clause.
  for (const clause of sentence.trim().split(/(?<=[,;:!?…—])\s+/)) {
    const previous = clauses.at(-1);
    const joins = previous !== undefined && Math.min(previous.length, clause.length) < FEWEST_CHARACTERS;
    clauses.push(joins ? `${clauses.pop()} ${clause}` : clause);
  }
  return clauses;
}

/** Cuts between words, into parts of like length, so that each is ready before the one before has played. */
function evenParts(clause: string): string[] {
  const parts = [];
  let rest = clause;
  while (rest.length > MOST_CHARACTERS) {
    const evenLength = Math.ceil(rest.length / Math.ceil(rest.length / MOST_CHARACTERS));
    const comma = rest.lastIndexOf(", ", MOST_CHARACTERS - 1) + 1;
    const space = rest.lastIndexOf(" ", evenLength);
    const cut = [comma, space].find((at) => at >= evenLength / 2) ?? evenLength;
    parts.push(rest.slice(0, cut));
    rest = rest.slice(cut).trimStart();
  }
  return [...parts, rest];
}
