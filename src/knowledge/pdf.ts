import { type Block, MINOR, tidy } from "./blocks.ts";
import { textBlocks } from "./plain-text.ts";

/** A run of text on a page. `y` counts up from the bottom. */
export interface Run {
  str: string;
  y: number;
  fontSize: number;
}

/** Lines further apart than this many times their size are in different paragraphs. */
const PARAGRAPH_GAP = 1.7;
const HEADING_SIZE = 1.1;

/** A PDF has no paragraphs or headings, so they are told by gaps and by the size of the type. */
export function pdfBlocks(pages: readonly (readonly Run[])[]): Block[] {
  const paragraphs = pages.flatMap(paragraphsOf).filter(({ str }) => !/^[\d\s/–-]*$/.test(str));
  const letters = new Map<number, number>();
  for (const { str, fontSize } of paragraphs) letters.set(fontSize, (letters.get(fontSize) ?? 0) + str.length);
  const [usualSize = 0] = [...letters].sort((a, b) => b[1] - a[1])[0] ?? [];
  return paragraphs.flatMap(({ str, fontSize }): Block[] =>
    fontSize > usualSize * HEADING_SIZE && !/\.\s*$/.test(str)
      ? [{ kind: "heading", text: tidy(str), level: ((MINOR - 1) * usualSize) / fontSize }]
      : textBlocks(str),
  );
}

function paragraphsOf(page: readonly Run[]): Run[] {
  const paragraphs: Run[] = [];
  for (const { str, y, fontSize } of page) {
    const last = paragraphs.at(-1);
    const drop = last ? Math.abs(last.y - y) / last.fontSize : 0;
    if (last && (drop < 0.5 || !str.trim())) last.str += str;
    else if (last && drop < PARAGRAPH_GAP && Math.abs(fontSize - last.fontSize) < 0.5) {
      Object.assign(last, { str: `${last.str}\n${str}`, y });
    } else if (str.trim()) paragraphs.push({ str, y, fontSize });
  }
  return paragraphs;
}
