import { type Block, isAsking, MINOR, tidy } from "./blocks.ts";

const LONGEST_TITLE_WORDS = 5;
const BULLET = /^(?:[-*•–]|\d{1,2}[.)]) /;

/** Text in which only blank lines, bullets and short lines show the structure. */
export function textBlocks(text: string): Block[] {
  const blocks: Block[] = [];
  for (const paragraph of text.split(/\n[^\S\n]*\n/)) {
    const lines = paragraph
      .split("\n")
      .map(tidy)
      .filter((line) => /[\p{L}\d]/u.test(line));
    for (const [index, line] of lines.entries()) {
      const last = index > 0 ? blocks.at(-1) : undefined;
      if (BULLET.test(line)) blocks.push({ kind: "item", text: line.replace(BULLET, "") });
      else if (index === 0 && isTitle(line, lines[1])) blocks.push({ kind: "heading", text: line, level: MINOR - 1 });
      else if (last && last.kind !== "heading" && !startsAnew(last.text, line)) last.text += ` ${line}`;
      else blocks.push({ kind: "paragraph", text: line });
    }
  }
  return blocks;
}

const isTitle = (line: string, next = "") =>
  line.split(" ").length <= LONGEST_TITLE_WORDS && !/[.!?,;:]$|\d|: /.test(line) && !/^\p{Ll}/u.test(next);

/** Whether a line is more than the wrapped rest of the one before. */
const startsAnew = (before: string, line: string) => isAsking(before) || (isAsking(line) && /^[\p{Lu}¿]/u.test(line));
