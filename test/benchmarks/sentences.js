// How many of pySBD's sentence-boundary cases are split exactly as labelled. After `npm run build`:
//   node test/benchmarks/sentences.js [FOLDER] [--misses]
// FOLDER, or TURNO_SPEECH_DATA, holds sentence-boundaries/cases.jsonl. A hash of each text puts it in one of two halves.
// The rules were written with only the first in view, so --misses shows none from the second.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual, parseArgs } from "node:util";
import { sentencesOf } from "../../dist/language/index.js";

const { values, positionals } = parseArgs({ allowPositionals: true, options: { misses: { type: "boolean" } } });
const folder = positionals[0] ?? process.env.TURNO_SPEECH_DATA;
if (!folder) {
  console.error("Name the data folder, or set TURNO_SPEECH_DATA.");
  process.exit(2);
}

const lines = readFileSync(join(folder, "sentence-boundaries", "cases.jsonl"), "utf8")
  .trim()
  .split("\n");
const cases = lines.map((line) => {
  const { lang, text, sentences } = JSON.parse(line);
  const found = sentencesOf(text, lang);
  const isSeen = createHash("sha256").update(text).digest()[0] % 2 === 0;
  return { lang, found, isSeen, isRight: isDeepStrictEqual(found, sentences) };
});

const score = (rows) => `${rows.filter(({ isRight }) => isRight).length}/${rows.length}`;
const scores = (rows) => ({
  seen: score(rows.filter(({ isSeen }) => isSeen)),
  "held out": score(rows.filter(({ isSeen }) => !isSeen)),
});
const languages = [...new Set(cases.map(({ lang }) => lang))];
const byLanguage = languages.map((language) => [language, scores(cases.filter(({ lang }) => lang === language))]);
console.table({ ...Object.fromEntries(byLanguage), all: scores(cases) });

if (values.misses)
  for (const { lang, found, isSeen, isRight } of cases)
    if (isSeen && !isRight) console.log(lang, JSON.stringify(found));
