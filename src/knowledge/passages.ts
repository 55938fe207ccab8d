import { sentencesOf } from "../language/index.ts";
import { type Block, closed, isAsking, MINOR } from "./blocks.ts";
import { termsOf, writtenIn } from "./terms.ts";

export interface Passage {
  source: string;
  language: string;
  /** The headings above it, outermost first. The last may be the question that it answers. */
  headings: readonly string[];
  body: string;
  terms: readonly string[];
  /** Those of the last heading. */
  headingTerms: readonly string[];
}

/** About 25 seconds of speech. */
const LONGEST_BODY = 400;
const LONGEST_HEADING = 200;
const LANGUAGE_SAMPLE = 5000;
const QUESTION_LABEL = /^(?:Q|Question|P|Pregunta|В|Вопрос)\s?: /;
const ANSWER_LABEL = /^(?:A|Answer|R|Respuesta|О|Ответ)\s?: /;
const QUESTION_THEN_ANSWER = /^([^.!?]{1,200}\?) (.+)$/;

interface Section {
  headings: string[];
  body: string;
}

/** `language` is the file's, if the agent names one. `usual` stands in where the text does not show it. */
export function passagesOf(blocks: readonly Block[], source: string, usual: string, language?: string): Passage[] {
  const sections = sectionsOf(blocks.flatMap(withQuestions));
  const wordsIn = ({ headings, body }: Section) => `${headings.at(-1) ?? ""} ${body}`;
  const ofFile = writtenIn(sections.map(wordsIn).join(" ").slice(0, LANGUAGE_SAMPLE)) ?? usual;
  return sections.flatMap((section) => {
    const { headings } = section;
    const own = language ?? writtenIn(wordsIn(section)) ?? ofFile;
    const headingTerms = termsOf(headings.at(-1) ?? "", own);
    return piecesOf(section.body, own).map((body) => ({
      source,
      language: own,
      headings,
      body,
      terms: termsOf(`${headings.slice(-2).join(". ")}. ${body}`, own),
      headingTerms,
    }));
  });
}

/** A passage as a model, or an embedder, reads it. */
export function inFull({ headings, body }: Passage): string {
  const heading = headings.at(-1);
  return heading && !body.startsWith(heading) ? `${closed(heading)} ${body}` : body;
}

/** A paragraph that is a question, or opens with one, heads its answer. */
function withQuestions(block: Block): Block[] {
  if (block.kind === "row") return [block];
  const text = block.text.replace(QUESTION_LABEL, "").replace(ANSWER_LABEL, "");
  if (block.kind === "heading") return [{ ...block, text: text.slice(0, LONGEST_HEADING) }];
  const [, question = text, answer] = QUESTION_THEN_ANSWER.exec(text) ?? [];
  if (!isAsking(question) || question.length > LONGEST_HEADING) return [{ ...block, text }];
  const heading: Block = { kind: "heading", text: question, level: MINOR };
  return answer ? [heading, { kind: "paragraph", text: answer.replace(ANSWER_LABEL, "") }] : [heading];
}

function sectionsOf(blocks: readonly Block[]): Section[] {
  let above: { text: string; level: number }[] = [];
  const chapters: { headings: string[]; blocks: Block[] }[] = [{ headings: [], blocks: [] }];
  for (const block of blocks) {
    if (block.kind === "heading") {
      above = [...above.filter(({ level }) => level < block.level), block];
      chapters.push({ headings: above.map(({ text }) => text), blocks: [] });
    } else if (/[\p{L}\d]/u.test(block.text)) chapters.at(-1)?.blocks.push(block);
  }
  return chapters.flatMap(({ headings, blocks }) => sectionsUnder(headings, blocks));
}

/** What is under a heading stays together if it is short, or answers a question. A row also stands alone. */
function sectionsUnder(headings: string[], blocks: readonly Block[]): Section[] {
  const rows = blocks.filter((block) => block.kind === "row");
  const prose = blocks.filter((block) => block.kind !== "row");
  const whole = blocks.map(({ text }) => closed(text)).join(" ");
  const isOneSubject = headings.length > 0 && !rows.some(({ name }) => isAsking(name));
  const isKeptWhole = isOneSubject && (whole.length <= LONGEST_BODY || isAsking(headings.at(-1) ?? ""));
  // Rows come first, so that one wins a tie with its whole table.
  return [
    ...rows.map(({ name, text }) => ({ headings: [...headings, name.slice(0, LONGEST_HEADING)], body: closed(text) })),
    ...(isKeptWhole && whole ? [whole] : paragraphsOf(prose)).map((body) => ({ headings, body })),
  ];
}

/** A list stays together, and with what leads into it. */
function paragraphsOf(blocks: readonly Block[]): string[] {
  const paragraphs: string[] = [];
  for (const [index, { kind, text }] of blocks.entries()) {
    const before = blocks[index - 1];
    const goesOn = before?.text.endsWith(":") || (before?.kind === "item" && kind === "item");
    paragraphs.push(goesOn ? `${paragraphs.pop()} ${closed(text)}` : closed(text));
  }
  return paragraphs;
}

function piecesOf(body: string, language: string): string[] {
  if (body.length <= LONGEST_BODY) return [body];
  const pieces: string[] = [];
  for (const sentence of sentencesOf(body, language)) {
    const joined = `${pieces.at(-1)} ${sentence}`;
    if (pieces.length && joined.length <= LONGEST_BODY) pieces[pieces.length - 1] = joined;
    else pieces.push(sentence);
  }
  return pieces;
}
