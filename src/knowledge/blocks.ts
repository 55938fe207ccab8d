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
