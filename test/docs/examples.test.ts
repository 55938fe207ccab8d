import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { packageFile } from "../../src/package-file.ts";
import { problemsOf } from "./completion.ts";
import { blocksOf, isYaml, PAGES } from "./pages.ts";

// The assistant's example is no agent's, and test/assistant reads it.
const examples = PAGES.filter((page) => page !== "docs/assistant.md")
  .flatMap((page) => blocksOf(page))
  .filter(isYaml);

test.each(examples.map((block) => [`${block.page}:${block.line}`, block] as const))("%s loads", (_, block) => {
  expect(problemsOf(block)).toEqual([]);
  for (const [name] of block.text.matchAll(/\w+\.schema\.json/g))
    expect(existsSync(packageFile(`schemas/${name}`)), name).toBe(true);
});

/** As the only example of a page, where it starts on line 4. */
const check = (yaml: string) =>
  blocksOf("page.md", `# Title\n\n\`\`\`yaml\n${yaml}\n\`\`\`\n`).map((block) => problemsOf(block));

test.each([
  '- call: pay\n  with: { sum: "{{ total }}" }\n- run: thanks\n- say: "{{ name }}, {{ data.street }}"\n- chat: Help.',
  'keep: [pin]\nknowledge: [faq.md, pages]\ntools: { a: { effect: read, http: { url: "${URL}/a" } } }\n- call: b',
  'flows:\n  book: book.yaml\n  help:\n    steps:\n      - run: other\n      - { handoff: transfer, to: "${DESK}" }',
])("what a fragment leaves out is supplied: %j", (yaml) => {
  expect(check(yaml)).toEqual([[]]);
});

test.each([
  ["- say: Hi.\n- ask: When?\n  into: day\n  expect: dtae", '7 unknown expect "dtae"'],
  ["- call: pay\n- say: Press the # key.", "5 quote this"],
  ["- { ask: When?, into: visit }\n- say: On {{ visti }}.", '5 unknown name "visti"'],
  ["- say: On {{ day }}.\n- { ask: When?, into: day }", '4 "day" is read before it is set'],
  ["tools:\n  a:\n    calendar: free_times\n- call: b\n- { call: a, with: { dya: 1 } }", '8 unknown parameter "dya"'],
  ["region: US\ntimzone: UTC", '5 unknown key "timzone"'],
  ["version: 1\nname: A\nflows:\n  main:\n    steps:\n      - call: pay", '9 unknown tool "pay"'],
  ["- caller: Hello\n- agent waits", "5 `agent waits` checks a pause"],
])("what an example shows must be right: %j", (yaml, problem) => {
  expect(check(yaml)).toEqual([[expect.stringContaining(`page.md:${problem}`)]]);
});
