/** One command of a turn, or a clause that none accounts for. */
export interface ReadingRow {
  /** Such as "set day = 2026-03-06". */
  command: string;
  words: string;
  /** Null for words that nobody could explain. */
  by: "code" | "model" | null;
}
