import { Document, isCollection, isSeq, visit } from "yaml";

/** Text that is plainly text, to YAML and to the scenario's reader. */
const HARMLESS = /^[\p{L}\p{M}\p{N} .,?!'¿¡…_-]+$/u;
/** What a terminal obeys, or what reorders or breaks a line. YAML escapes only some of these by itself. */
const CONTROLS = /(?!\n)[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}\ufeff]/gu;
const ON_ONE_LINE = ["when", "with", "reply"];

export function scenarioYaml(scenario: object, comments: readonly string[]): string {
  const document = new Document(scenario, { aliasDuplicateObjects: false });
  document.commentBefore = comments.map((line) => ` ${line.replace(/\s+/g, " ")}`).join("\n");
  visit(document, {
    Pair(_, { key, value }) {
      if (isCollection(value) && ON_ONE_LINE.includes(String(key))) value.flow = true;
      if (isSeq(value) && String(key) === "commands")
        for (const command of value.items) if (isCollection(command)) command.flow = true;
    },
    Scalar(_, scalar) {
      if (typeof scalar.value === "string" && !HARMLESS.test(scalar.value)) scalar.type = "QUOTE_DOUBLE";
    },
  });
  return document
    .toString({ lineWidth: 0, doubleQuotedAsJSON: true })
    .replace(CONTROLS, (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, "0")}`);
}
