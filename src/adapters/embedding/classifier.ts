// Labels a text by how like it is to labelled examples, in meaning and in wording. This is kernel ridge regression,
// and scripts/train-classifier.js works out each example's weights.
import { readFileSync } from "node:fs";
import { dot } from "../../knowledge/vectors.ts";
import { wordsOf } from "../../language/index.ts";

/** A vector is 8-bit numbers in base64. Weights are thousandths, one for each label. */
type Example = [text: string, vector: string, ...weights: number[]];

export type Classifier<Label extends string> = (text: string, vector: Float32Array) => Partial<Record<Label, number>>;

/** Embeddings blur small words such as "not" and "my", so shared wording counts beside them. */
const WORDING = 0.4;
const STEM_LETTERS = 5;
/** Turns scores into probabilities that held for clauses outside the training set. */
const SHARPNESS = 10;
const LEAST_CHANCE = 0.05;

export function loadClassifier<Label extends string>(file: string): Classifier<Label> {
  const { labels, examples }: { labels: Label[]; examples: Example[] } = JSON.parse(readFileSync(file, "utf8"));
  const kernel = kernelOf(examples);
  const weights = labels.map((_, at) => Float32Array.from(examples, (example) => Number(example[2 + at]) / 1000));
  return (text, vector) => {
    const likeness = kernel(text, vector);
    const odds = weights.map((own) => Math.exp(SHARPNESS * dot(own, likeness)));
    const total = odds.reduce((sum, each) => sum + each);
    const chances = labels.map((label, at) => [label, Number(((odds[at] ?? 0) / total).toFixed(2))] as const);
    return Object.fromEntries(chances.filter(([, chance]) => chance >= LEAST_CHANCE)) as Record<Label, number>;
  };
}

/** How like a text is to each example. */
export function kernelOf(examples: readonly Example[]): (text: string, vector: Float32Array) => Float32Array {
  const vectors = examples.map(([, vector]) => new Float32Array(new Int8Array(Buffer.from(vector, "base64"))));
  const lengths = vectors.map((vector) => Math.sqrt(dot(vector, vector)));
  const holders = new Map<string, number[]>();
  const termCounts = examples.map(([text], place) => {
    const terms = termsOf(text);
    for (const term of terms) holders.get(term)?.push(place) ?? holders.set(term, [place]);
    return terms.size;
  });
  return (text, vector) => {
    const terms = termsOf(text);
    const shared = new Float32Array(vectors.length);
    for (const term of terms) for (const place of holders.get(term) ?? []) shared[place] = (shared[place] ?? 0) + 1;
    const length = Math.sqrt(dot(vector, vector));
    return shared.map((count, place) => {
      const cosine = dot(vector, vectors[place] ?? vector) / (length * (lengths[place] ?? 1));
      return Math.exp(cosine - 1) + (WORDING * count) / Math.sqrt(terms.size * (termCounts[place] ?? 1));
    });
  };
}

/** Its words' stems, and each pair of them in a row. */
function termsOf(text: string): Set<string> {
  const stems = wordsOf(text).map((word) => word.slice(0, STEM_LETTERS));
  return new Set([...stems, ...[...stems, ""].map((stem, place) => `${stems[place - 1] ?? ""} ${stem}`)]);
}
