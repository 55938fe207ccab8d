import Papa from "papaparse";
import { type Block, closed, isAsking, tidy } from "./blocks.ts";

type Row = readonly string[];

/** In order of preference, since a comma is also common inside a cell. */
const DELIMITERS = ["\t", ";", ",", "|"];
const SAMPLED_ROWS = 50;
const QUESTION = /^(?:questions?|q|preguntas?|вопросы?)$/i;
const ANSWER = /^(?:answers?|a|respuestas?|ответы?)$/i;

const filled = (row: Row) => row.filter(Boolean);

export function csvBlocks(file: string): Block[] {
  // Excel's note of the delimiter.
  const text = file.replace(/^"?sep=.*\n/i, "");
  const [delimiter] = DELIMITERS.toSorted((a, b) => evenRows(text, b) - evenRows(text, a));
  const { data, errors } = Papa.parse<string[]>(text, { delimiter });
  const unclosed = errors.find(({ code }) => code === "MissingQuotes");
  if (unclosed) throw new Error(`a quotation mark in row ${(unclosed.row ?? 0) + 1} is never closed`);
  return tableBlocks(data);
}

/** How many rows this delimiter cuts into the same number of cells. */
function evenRows(text: string, delimiter: string): number {
  const rows = Papa.parse<string[]>(text, { delimiter, preview: SAMPLED_ROWS }).data;
  const widths = rows.map((row) => row.length).filter((width) => width > 1);
  return Math.max(0, ...widths.map((width) => widths.filter((other) => other === width).length));
}

/** Each row as something to say: "Cleaning. Price: $90." A table of questions and answers is read as those. */
export function tableBlocks(table: readonly Row[]): Block[] {
  const rows = table.map((row) => row.map(tidy)).filter((row) => filled(row).length);
  const widest = rows.reduce((most, row) => Math.max(most, filled(row).length), 0);
  // Narrow rows above the header are titles.
  const top = rows.findIndex((row) => filled(row).length > widest / 2);
  const [first = [], second = []] = rows.slice(top);
  const header = widest > 1 && isHeader(first, second) ? first : [];
  const question = header.findIndex((label) => QUESTION.test(label));
  const answer = header.findIndex((label) => ANSWER.test(label));

  return rows.slice(header.length ? top + 1 : top).flatMap((row): Block[] => {
    if (row.join() === header.join()) return [];
    const [name = "", ...others] = filled(row);
    if (question >= 0 && answer >= 0) return [{ kind: "row", name: row[question] ?? "", text: row[answer] ?? "" }];
    if (isAsking(name)) return [{ kind: "row", name, text: others.map(closed).join(" ") }];
    if (widest > 1 && !others.length) return [];
    const start = row.indexOf(name);
    const cells = row.map((cell, column) => {
      const isPlain = !header[column] || (column === start && /\p{L}/u.test(cell));
      return isPlain || !cell ? cell : `${header[column]}: ${cell}`;
    });
    return [{ kind: "row", name, text: filled(cells).map(closed).join(" ") }];
  });
}

/** A first row is data if it asks a question, or has figures in the same form as the row below. */
function isHeader(row: Row, below: Row): boolean {
  const formOf = (cell = "") => cell.replace(/\d+(?:[.,:]\d+)*/g, "0");
  return !isAsking(row[0] ?? "") && !row.some((cell, at) => /\d/.test(cell) && formOf(cell) === formOf(below[at]));
}
