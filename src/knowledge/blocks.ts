/** What every format is read into. A heading of a greater `level` belongs to the last one of a lesser. */
export type Block =
  | { kind: "heading"; text: string; level: number }
  | { kind: "paragraph" | "item"; text: string }
  /** A table's row, which stands alone. `name` says what it is about. */
  | { kind: "row"; text: string; name: string };

/** The level of a heading that only its look or its question mark gives away. */
export const MINOR = 7;

export const tidy = (text: string) => text.normalize().replace(/\s+/g, " ").trim();

export const isAsking = (text: string) => text.endsWith("?");

/** With a closing mark, so that a voice pauses after it. */
export const closed = (text: string) => (/[.!?…:;,]["'”»)]*$/.test(text) ? text : `${text}.`);

/** Joins wrapped lines. One that opens with a label, such as "Tuesday: 9 to 6", is a sentence of its own. */
export const unwrapped = (text: string) =>
  tidy(text.replace(/(?<=[\p{L}\d)%]) {0,8}\n\s{0,40}(?=\p{Lu}[^\n:.]{0,30}: )/gu, ". "));
