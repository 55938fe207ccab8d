import { type Block, MINOR, tidy } from "./blocks.ts";
import { textBlocks } from "./plain-text.ts";
import { tableBlocks } from "./table.ts";

/** A run of text on a page. */
export interface Run {
  str: string;
  x: number;
  y: number;
  width: number;
  fontSize: number;
}

interface Line {
  /** More than one in a table. */
  cells: string[];
  y: number;
  right: number;
  size: number;
}

// In multiples of the type's size.
const WORD_GAP = 0.15;
const CELL_GAP = 1;
const LINE_GAP = 0.5;
const PARAGRAPH_GAP = 1.7;
const HEADING_SIZE = 1.1;

const PAGE_NUMBER = /^[\s–-]*\d{1,3}(?:\s?\/\s?\d{1,3})?[\s–-]*$/;
/** Word draws its bullets from a private part of Unicode. */
const LIST_MARK = /^(?:[-•–\p{Co}]|\d{1,2}[.)])$/u;

/** A PDF has no paragraphs, headings or tables, so they are told by gaps and by the size of the type. */
export function pdfBlocks(pages: readonly (readonly Run[])[]): Block[] {
  const lines = pages.flatMap(linesOf).filter(({ cells }) => !PAGE_NUMBER.test(cells.join(" ")));
  const letters = new Map<number, number>();
  for (const { cells, size } of lines) letters.set(size, (letters.get(size) ?? 0) + cells.join().length);
  const [usualSize = 0] = [...letters].sort((a, b) => b[1] - a[1])[0] ?? [];

  const groups: [Line, ...Line[]][] = [];
  for (const [index, line] of lines.entries()) {
    const above = lines[index - 1];
    if (above && belongTogether(above, line)) groups.at(-1)?.push(line);
    else groups.push([line]);
  }
  return groups.flatMap((group): Block[] => {
    const rows = group.map(({ cells }) => cells);
    if (isRow(group[0]) && group.length > 1) return tableBlocks(rows);
    const text = rows.map((cells) => cells.join(" ")).join("\n");
    const scale = group[0].size / usualSize;
    const isHeading = scale > HEADING_SIZE && !text.endsWith(".");
    return isHeading ? [{ kind: "heading", text: tidy(text), level: (MINOR - 1) / scale }] : textBlocks(text);
  });
}

const isRow = ({ cells }: Line) => cells.length > 1;

function belongTogether(above: Line, line: Line): boolean {
  if (isRow(above) || isRow(line)) return isRow(above) && isRow(line);
  return Math.abs(above.size - line.size) < 0.5 && Math.abs(above.y - line.y) < PARAGRAPH_GAP * line.size;
}

function linesOf(page: readonly Run[]): Line[] {
  const lines: Line[] = [];
  for (const { str, x, y, width, fontSize: size } of page.filter(({ str }) => str.trim())) {
    const line = lines.at(-1);
    if (!line || Math.abs(line.y - y) > LINE_GAP * line.size) {
      lines.push({ cells: [str], y, right: x + width, size });
      continue;
    }
    const [gap, before = ""] = [(x - line.right) / size, line.cells.pop()];
    if (LIST_MARK.test(before) && gap > WORD_GAP && !line.cells.length) line.cells.push(`- ${str}`);
    else if (gap > CELL_GAP) line.cells.push(before, str);
    else line.cells.push(before + (gap > WORD_GAP ? " " : "") + str);
    line.right = x + width;
  }
  return lines;
}
