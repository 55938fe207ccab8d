// Speech that needs no model: a word is a buzz in which the ratio of neighbouring samples says which word it is,
// whatever the volume. So a test can tell exactly which words reached the caller's ear, or the recogniser.
export const RATE = 8000;
export const WORD_MS = 300;
const STEP = 0.01;

const words = [""];
const samplesIn = (ms) => (ms * RATE) / 1000;

/** The empty word is a sound that no recogniser can read, such as a cough. */
export function buzz(word, ms = WORD_MS, level = 0.05) {
  if (!words.includes(word)) words.push(word);
  const id = words.indexOf(word);
  const pattern = [level, level * (1 + STEP * (id % 50)), level * (1 + STEP * Math.floor(id / 50)), -level];
  return Float32Array.from({ length: samplesIn(ms) }, (_, i) => pattern[i % 4]);
}

/** The word that is sounding in four samples from `index`, or undefined in silence. */
export function wordAt(samples, index) {
  const [base, low, high] = samples.subarray(index, index + 3);
  if (!(base > 0)) return undefined;
  return words[Math.round((low / base - 1) / STEP) + 50 * Math.round((high / base - 1) / STEP)];
}

/** Each word, then a short gap so that a repeated word is two. */
export function speech(text, level) {
  const parts = text.split(/\s+/).filter(Boolean);
  const samples = new Float32Array(samplesIn(WORD_MS) * parts.length);
  for (const [i, word] of parts.entries()) samples.set(buzz(word, WORD_MS - 20, level), i * samplesIn(WORD_MS));
  return samples;
}

/** Like a real recogniser, it knows a word once about half of it is there. */
export function transcribe(samples) {
  const runs = [];
  for (let i = 0; i + 4 <= samples.length; i += samplesIn(10)) {
    const word = wordAt(samples, i);
    if (runs.length && runs.at(-1).word === word) runs.at(-1).ms += 10;
    else runs.push({ word, ms: 10 });
  }
  return runs
    .filter(({ word, ms }) => word && ms >= WORD_MS / 2)
    .map(({ word }) => word)
    .join(" ");
}
