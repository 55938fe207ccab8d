// Trains a classifier on a folder of YAML files, each of which maps labels to examples:
//   npm run build && node scripts/train-classifier.js scripts/intents assets/intents.json
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { CholeskyDecomposition, Matrix } from "ml-matrix";
import { parse } from "yaml";
import { kernelOf } from "../dist/adapters/embedding/classifier.js";
import { openLocalEmbedder } from "../dist/adapters/embedding/local.js";
import { forSpeech } from "../dist/adapters/embedding/speech.js";

/** How far an example may be from its own label, for the sake of its neighbours. */
const RIDGE = 0.15;

const [folder, target] = process.argv.slice(2);
const embed = forSpeech(await openLocalEmbedder());
const examples = [];
for (const name of readdirSync(folder).sort()) {
  const file = parse(readFileSync(join(folder, name), "utf8"), { schema: "failsafe" });
  for (const [label, texts] of Object.entries(file)) {
    for (const text of texts) examples.push({ label, text, bytes: quantised(await embed(text)) });
  }
}

const labels = [...new Set(examples.map(({ label }) => label))];
const stored = examples.map(({ text, bytes }) => [text, Buffer.from(bytes.buffer).toString("base64")]);
const likeness = kernelOf(stored);
const kernel = new Matrix(examples.map(({ text, bytes }) => likeness(text, new Float32Array(bytes))));
// Rounding leaves the two halves a hair apart.
kernel.add(kernel.transpose()).div(2).add(Matrix.eye(examples.length).mul(RIDGE));
const targets = new Matrix(examples.map(({ label }) => labels.map((each) => Number(each === label))));
const weights = new CholeskyDecomposition(kernel).solve(targets).mul(1000).round();

const lines = stored.map((example, row) => JSON.stringify([...example, ...weights.getRow(row)]));
writeFileSync(target, `{"labels":${JSON.stringify(labels)},"examples":[\n${lines.join(",\n")}\n]}\n`);
console.log(`${examples.length} examples of ${labels.length} labels`);

function quantised(vector) {
  const scale = 127 / Math.max(...vector.map(Math.abs));
  return Int8Array.from(vector, (value) => Math.round(value * scale));
}
