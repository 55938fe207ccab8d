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

/** A paragraph or a row stands alone. A list stays together, with what leads into it, and so does a question's answer. */
function sectionsOf(blocks: readonly Block[]): Section[] {
  const sections: Section[] = [];
  let above: { text: string; level: number }[] = [];
  for (const [index, block] of blocks.entries()) {
    const headings = above.map(({ text }) => text);
    const [before, last] = [blocks[index - 1], sections.at(-1)];
    if (block.kind === "heading") above = [...above.filter(({ level }) => level < block.level), block];
    else if (!/[\p{L}\d]/u.test(block.text)) continue;
    else if (block.kind === "row") {
      sections.push({ headings: [...headings, block.name.slice(0, LONGEST_HEADING)], body: closed(block.text) });
    } else if (last && before && goesOn(before, block, headings)) last.body += ` ${closed(block.text)}`;
    else sections.push({ headings, body: closed(block.text) });
  }
  return sections;
}

function goesOn(before: Block, block: Block, headings: readonly string[]): boolean {
  if (before.kind === "heading" || before.kind === "row") return false;
  const isList = before.kind === "item" && block.kind === "item";
  return isList || before.text.endsWith(":") || isAsking(headings.at(-1) ?? "");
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
