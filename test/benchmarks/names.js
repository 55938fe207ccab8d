// How often names and postcodes are understood. After `npm run build`:
//   TURNO_SPEECH_DATA=FOLDER node test/benchmarks/names.js [--half tuning|held-out] [--misses]
// A hash of the speaker, or else of the text, puts each row in one half. A null is neither right nor wrong.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { understand, wordsOf } from "../../dist/language/index.js";

const LOCALE = { language: "en", region: "GB", now: "2026-03-02T09:00" };
const { values: options } = parseArgs({ options: { half: { type: "string" }, misses: { type: "boolean" } } });
const folder = process.env.TURNO_SPEECH_DATA;
if (!folder) {
  console.log("Skipped: TURNO_SPEECH_DATA does not name the folder of speech data.");
  process.exit(0);
}

const halfOf = ({ speaker, text }) =>
  createHash("sha1")
    .update(speaker ?? text)
    .digest()[0] % 2
    ? "held-out"
    : "tuning";

const rowsOf = (file) =>
  readFileSync(join(folder, file), "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line))
    .filter((row) => !options.half || halfOf(row) === options.half);

const asWords = (text) => wordsOf(text).join(" ");
const unspaced = (text) => wordsOf(text).join("");

/** `expected` is null where the row holds no name. */
function report(title, rows, expect, plain = asWords) {
  const counts = { right: 0, wrong: 0, null: 0 };
  for (const { text, expected } of rows) {
    const { value } = understand(text, { expect }, LOCALE);
    const isRight = value === null ? expected === null : expected !== null && plain(value) === plain(expected);
    const outcome = isRight ? "right" : value === null ? "null" : "wrong";
    counts[outcome]++;
    if (options.misses && !isRight) console.log(`  ${outcome}: ${text} → ${value} (${expected})`);
  }
  const shares = Object.entries(counts).map(([name, count]) => `${name} ${((100 * count) / rows.length).toFixed(1)}%`);
  console.log(`${title}, ${rows.length} rows: ${shares.join(", ")}`);
}

const evi = rowsOf("evi/name.jsonl");
const restaurants = rowsOf("restaurants8k/answers.jsonl").map(({ text, slots, requested = [] }) => {
  const parts = ["first_name", "last_name"].flatMap((name) => slots.find(({ slot }) => slot === name)?.text ?? []);
  return { text, expected: parts.join(" ") || null, wasAsked: requested.some((slot) => slot.endsWith("_name")) };
});
const nlupp = rowsOf("nlupp/slots.jsonl").map(({ text, slots }) => ({
  text,
  expected: slots?.person_name?.text ?? null,
}));

report(
  "EVI names, said",
  evi.filter(({ attempt }) => attempt < 2),
  "name",
);
report(
  "EVI names, mostly spelled",
  evi.filter(({ attempt }) => attempt >= 2),
  "name",
);
report(
  "Restaurants-8k, name asked for",
  restaurants.filter((row) => row.expected && row.wasAsked),
  "name",
);
report(
  "Restaurants-8k, name volunteered",
  restaurants.filter((row) => row.expected && !row.wasAsked),
  "name",
);
report(
  "Restaurants-8k, no name",
  restaurants.filter((row) => !row.expected),
  "name",
);
report(
  "NLU++, a name (often a payee's)",
  nlupp.filter((row) => row.expected),
  "name",
);
report(
  "NLU++, no name",
  nlupp.filter((row) => !row.expected),
  "name",
);
report("EVI postcodes", rowsOf("evi/postcode.jsonl"), "address", unspaced);
