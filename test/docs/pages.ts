import { readdirSync, readFileSync } from "node:fs";
import { packageFile } from "../../src/package-file.ts";

export interface Block {
  page: string;
  /** Of the block's first line of text. */
  line: number;
  language: string;
  text: string;
  /** The page's text between the block above and this one. */
  lead: string;
}

export const PAGES = [
  "README.md",
  ...readdirSync(packageFile("docs"))
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
];

export function blocksOf(page: string, markdown = readFileSync(packageFile(page), "utf8")): Block[] {
  let previousEnd = 0;
  return [...markdown.matchAll(/^( *)```(\w*).*\n([\s\S]*?)^ *```$/gm)].map((match) => {
    const [whole, indent = "", language = "", body = ""] = match;
    const lead = markdown.slice(previousEnd, match.index);
    previousEnd = match.index + whole.length;
    const line = markdown.slice(0, match.index).split("\n").length + 1;
    return { page, line, language, lead, text: body.replace(new RegExp(`^${indent}`, "gm"), "") };
  });
}

export const isYaml = ({ language }: Block) => /^ya?ml$/.test(language);
