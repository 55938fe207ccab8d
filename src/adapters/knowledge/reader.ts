// Turns an agent's files into passages.
import { readFile } from "node:fs/promises";
import { relative } from "node:path";
import { type KnowledgeFile, type KnowledgeSource, listKnowledge } from "../../agent/knowledge.ts";
import type { Block } from "../../knowledge/blocks.ts";
import { htmlBlocks, markdownBlocks } from "../../knowledge/markup.ts";
import { type Passage, passagesOf } from "../../knowledge/passages.ts";
import { pdfBlocks } from "../../knowledge/pdf.ts";
import { textBlocks } from "../../knowledge/plain-text.ts";
import { csvBlocks } from "../../knowledge/table.ts";
import { causeOf } from "../../runtime/wiring.ts";

export interface Shelf {
  folder: string;
  sources: readonly KnowledgeSource[];
  /** The language of a file that does not show its own. */
  usual: string;
}

export interface Reading {
  /** Changes when any file does. */
  stamp: string;
  passages: Passage[];
  /** Files that were never opened, or hold nothing. */
  skipped: string[];
  /** Files that were opened and could not be used. */
  problems: string[];
}

const MAX_PASSAGES = 20_000;
const MAX_PDF_PAGES = 500;
const PARSERS = { markdown: markdownBlocks, html: htmlBlocks, text: textBlocks, csv: csvBlocks };

/** Cheap, since it opens no file. */
export const stampOf = ({ sources }: Shelf) => JSON.stringify(sources.map(listKnowledge));

export async function readShelf({ folder, sources, usual }: Shelf): Promise<Reading> {
  const listings = sources.map(listKnowledge);
  const skipped = listings.flatMap(({ unread }) => unread).map(({ path, cause }) => complaint(path, cause));
  const problems: string[] = [];
  const files = new Map(listings.flatMap(({ files }) => files).map((file) => [`${file.language} ${file.path}`, file]));
  const passages: Passage[] = [];
  for (const file of files.values()) {
    try {
      const found = passagesOf(await blocksOf(file), relative(folder, file.path), usual, file.language);
      if (passages.length + found.length > MAX_PASSAGES) {
        throw new Error(`it would take the agent past the limit of ${MAX_PASSAGES} passages`);
      }
      if (!found.length) skipped.push(complaint(file.path, "it holds no text, or only headings"));
      passages.push(...found);
    } catch (error) {
      problems.push(complaint(file.path, causeOf(error)));
    }
  }
  return { stamp: JSON.stringify(listings), passages, skipped, problems };
}

const complaint = (path: string, cause: string) => `cannot read the knowledge ${path}: ${cause}`;

async function blocksOf({ path, format }: KnowledgeFile): Promise<Block[]> {
  const bytes = await readFile(path);
  return format === "pdf" ? readPdf(new Uint8Array(bytes)) : PARSERS[format](decode(bytes));
}

function decode(bytes: Buffer): string {
  const encoding = { fffe: "utf-16le", feff: "utf-16be" }[bytes.toString("hex", 0, 2)] ?? "utf-8";
  try {
    const text = new TextDecoder(encoding, { fatal: true }).decode(bytes);
    if (!text.includes("\0")) return text.replace(/\r\n?/g, "\n");
  } catch {
    // Bad bytes and zero bytes have the same cure.
  }
  throw new Error("it is not UTF-8 text; save it as UTF-8");
}

async function readPdf(bytes: Uint8Array): Promise<Block[]> {
  // Large, and most agents have no PDF.
  const { extractTextItems, getDocumentProxy } = await import("unpdf");
  const pdf = await getDocumentProxy(bytes, { verbosity: 0, isEvalSupported: false });
  try {
    if (pdf.numPages > MAX_PDF_PAGES) throw new Error(`it is longer than the limit of ${MAX_PDF_PAGES} pages`);
    const blocks = pdfBlocks((await extractTextItems(pdf)).items);
    if (!blocks.length) throw new Error("it holds no text; if it is a scan, put it through OCR");
    return blocks;
  } finally {
    await pdf.loadingTask.destroy();
  }
}
