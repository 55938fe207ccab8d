import { type Document, LineCounter, parseDocument, type YAMLError } from "yaml";
import type { Problem } from "./problem.ts";
import { findUnquoted } from "./quoting.ts";
import type { Source, Written } from "./written.ts";
import { toWritten } from "./yaml-tree.ts";

/** One unquoted sentence can hide the next from the parser, so a file is parsed again, up to this many times. */
const MAX_PASSES = 20;

const EXPLANATIONS: { readonly [code in YAMLError["code"]]?: string } = {
  TAB_AS_INDENT: "YAML cannot be indented with tabs: use spaces",
  MULTIPLE_DOCS: "a file holds one YAML document: remove this `---`",
  BAD_INDENT: "this line is not indented like its neighbours, or a bracket above is not closed",
  BLOCK_AS_IMPLICIT_KEY: "a key cannot follow here: check the next line's indentation, or quote a text that holds `: `",
  MULTILINE_IMPLICIT_KEY: "this is not a `key: value` line: check its colon, the space after it, and its indentation",
  RESOURCE_EXHAUSTION: "this is nested too deeply",
};

/** Parses a file's text, adding to `problems`. Gives nothing if a mistake leaves the rest of it in doubt. */
export function parseYaml(file: string, text: string, problems: Problem[]): Written | undefined {
  const lines = text.split("\n");
  const mendedLines = new Set<number>();

  /** Reports unquoted speech on a line, and puts a harmless word in its place so that the rest can be checked. */
  function mend(line: number): boolean {
    const written = lines[line - 1] ?? "";
    const found = findUnquoted(written);
    if (!found) return false;
    problems.push({ file, line, column: found.start + 1, message: found.message, severity: "error" });
    lines[line - 1] = written.slice(0, found.start) + "x".repeat(found.end - found.start) + written.slice(found.end);
    mendedLines.add(line);
    return true;
  }

  for (let pass = 1; ; pass++) {
    const lineCounter = new LineCounter();
    const source: Source = {
      text: lines.join("\n"),
      report(offset, message, severity = "error") {
        const { line, col: column } = lineCounter.linePos(offset);
        if (!mendedLines.has(line)) problems.push({ file, line, column, message, severity });
      },
    };
    const document = parse(source.text, lineCounter);
    const errors = [...document.errors, ...document.warnings.filter(({ code }) => code === "TAG_RESOLVE_FAILED")];
    const [first] = errors.sort((a, b) => a.pos[0] - b.pos[0]);
    if (!first) return toWritten(document, source);

    const faultyLines = new Set(errors.map(({ pos }) => lineCounter.linePos(pos[0]).line));
    if (pass < MAX_PASSES && [...faultyLines].filter(mend).length) continue;
    // The parser's later errors are mostly echoes of its first.
    source.report(...explain(first, source.text));
    return undefined;
  }
}

function parse(text: string, lineCounter: LineCounter): Document {
  return parseDocument(text, { lineCounter, schema: "core", stringKeys: true, uniqueKeys: false, prettyErrors: false });
}

function explain({ code, message, pos: [offset] }: YAMLError, text: string): [number, string] {
  // An open quote is noticed where the text ends, which may be many lines below the slip.
  const quote = /^Missing closing (["'])quote/.exec(message)?.[1];
  if (quote) return [Math.max(0, text.lastIndexOf(quote, offset - 1)), `this ${quote} is never closed`];
  return [offset, EXPLANATIONS[code] ?? `this is not valid YAML: ${message.split("\n")[0]}`];
}
