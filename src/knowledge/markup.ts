import { Parser } from "htmlparser2";
import { marked } from "marked";
import { type Block, MINOR, tidy, unwrapped } from "./blocks.ts";
import { tableBlocks } from "./table.ts";

const tags = (names: string) => new Set(names.split(" "));
const UNREAD = tags("title script style template noscript svg nav select del s");
const INLINE = tags("a abbr b bdi cite code del em font i img ins mark q s small span strong sub sup time u wbr");
const BOLD = tags("b strong");
const MINOR_HEADINGS = tags("dt summary caption");
/** Questions and answers are often typed with no blank line between them. */
const BEFORE_QUESTION = /(?<=\S {0,8})\n(?=[\p{Lu}¿].{0,200}\? {0,8}\n)/u;
const FRONT_MATTER = /^---\n[\w-]+:[\s\S]*?\n---\n/;

export const markdownBlocks = (text: string) =>
  htmlBlocks(marked.parse(text.replace(FRONT_MATTER, ""), { async: false }));

export function htmlBlocks(html: string): Block[] {
  const blocks: Block[] = [];
  const open: { name: string; isUnread: boolean }[] = [];
  const isIn = (name: string) => open.some((tag) => tag.name === name);
  let rows: string[][] = [];
  let text = "";
  let isAllBold = true;

  function flush(): void {
    const { name = "" } = open.findLast((tag) => /^h\d$/.test(tag.name) || MINOR_HEADINGS.has(tag.name)) ?? {};
    const whole = text;
    const words = tidy(whole);
    const looksLikeHeading = isAllBold && !isIn("li") && !/[.!]$|\d/.test(words);
    const kind = isIn("li") ? "item" : "paragraph";
    [text, isAllBold] = ["", true];
    if (!words) return;
    if (name || looksLikeHeading) blocks.push({ kind: "heading", text: words, level: Number(name[1]) || MINOR });
    else for (const part of whole.split(BEFORE_QUESTION)) blocks.push({ kind, text: unwrapped(part) });
  }

  function border(name: string): void {
    if (INLINE.has(name)) return;
    if (name === "br" || isIn("td") || isIn("th")) text += "\n";
    else flush();
  }

  new Parser({
    onopentag(name, attributes) {
      border(name);
      if (name === "tr") rows.push([]);
      open.push({ name, isUnread: UNREAD.has(name) || "hidden" in attributes || open.at(-1)?.isUnread === true });
    },
    ontext(words) {
      if (open.at(-1)?.isUnread) return;
      text += words;
      if (words.trim() && !open.some(({ name }) => BOLD.has(name))) isAllBold = false;
    },
    onclosetag(name) {
      if (name === "td" || name === "th") {
        rows.at(-1)?.push(unwrapped(text));
        text = "";
      } else if (name === "table") {
        for (const block of tableBlocks(rows)) blocks.push(block);
        rows = [];
      } else border(name);
      open.pop();
    },
  }).end(html);
  flush();
  return blocks;
}
