import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { listKnowledge } from "../../src/agent/knowledge.ts";
import { cleanAgent, folderOf, problemsOf, withKeys } from "./folders.ts";

const FILES = { "a.md": "A.", "docs/b.TXT": "B.", "docs/logo.png": "", "docs/~$b.docx": "" };

test.each([
  ["a.md", [["a.md"]]],
  ["[a.md, docs]", [["a.md"], ["docs"]]],
  [
    "{ en: [a.md, docs] }",
    [
      ["a.md", "en"],
      ["docs", "en"],
    ],
  ],
  ["[docs, { en: a.md }]", [["docs"], ["a.md", "en"]]],
])("knowledge: %s", (written, sources) => {
  const agent = cleanAgent({ ...FILES, "agent.yaml": withKeys(`knowledge: ${written}`) });
  expect(agent.knowledge).toEqual(
    sources.map(([path = "", language]) => ({ path: join(agent.folder, path), language })),
  );
  expect(agent.script.hasKnowledge).toBe(true);
});

test.each([
  ["[a.md, b.md]", {}, /^agent.yaml:2:19 .*"b.md": there is no such file or folder/],
  ["menu.docx", { "menu.docx": "" }, /^agent.yaml:2:12 .*save it as Markdown, text, HTML, CSV or PDF/],
  ["big.txt", { "big.txt": "a".repeat(5 * 2 ** 20 + 1) }, /^agent.yaml:2:12 .*limit of 5 MiB/],
  ["{ english: a.md }", {}, /^agent.yaml:2:14 .*english/],
  ["docs", { "docs/menu.xlsx": "" }, /^agent.yaml:2:12 warning.*"menu.xlsx" is not read/],
  ["art", { "art/logo.png": "" }, /^agent.yaml:2:12 warning.*"art" holds no Markdown/],
])("knowledge: %s has a problem", (written, more, problem) => {
  const files = { ...FILES, ...more, "agent.yaml": withKeys(`knowledge: ${written}`) };
  expect(problemsOf(files)).toEqual([expect.stringMatching(problem)]);
});

test("a folder that links to itself is listed once", () => {
  const folder = folderOf(FILES);
  symlinkSync(folder, join(folder, "docs/again"));
  expect(listKnowledge({ path: folder }).files.map(({ format }) => format)).toEqual(["markdown", "text"]);
});
