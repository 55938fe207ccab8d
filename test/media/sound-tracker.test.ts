import { setImmediate } from "node:timers/promises";
import { expect, test } from "vitest";
import { SoundTracker } from "../../src/media/vad/sound-tracker.ts";

const frameAt = (level) => new Float32Array(160).fill(level);

/** Plays `[level, voice probability, frames]` parts. */
async function runsOf(...parts) {
  const runs = [];
  const probabilities = new Map(
    parts.flatMap(([level, probability, length]) => Array.from({ length }, () => [frameAt(level), probability])),
  );
  const detect = async (frame) => probabilities.get(frame);
  new SoundTracker(20, detect, (run) => runs.push(run)).take([...probabilities.keys()]);
  await setImmediate();
  return runs;
}

/** Each sound as `[fromMs, toMs]`. */
async function soundsIn(...parts) {
  const sounds = (await runsOf(...parts)).filter(({ isSound }) => isSound);
  return [...new Map(sounds.map(({ sinceMs, atMs }) => [sinceMs, atMs]))];
}

const quiet = (frames) => [0, 0, frames];

test("a voice ends where its sound does, though the detector lags", async () => {
  expect(await soundsIn(quiet(10), [0.1, 1, 10], [0, 1, 5], quiet(10))).toEqual([[200, 400]]);
});

test("a gap within a word does not begin a new sound, and a pause does", async () => {
  const word = [0.1, 1, 5];
  expect(await soundsIn(quiet(10), word, quiet(3), word, quiet(10), word)).toEqual([
    [200, 460],
    [660, 760],
  ]);
});

test("a short word that the detector misses is a sound, and a click is not", async () => {
  expect(await soundsIn(quiet(10), [0.1, 0, 7], quiet(20), [0.5, 0, 1], quiet(10))).toEqual([[200, 340]]);
});

test("a soft start holds off the end of a turn for a moment, and a lasting murmur does not", async () => {
  const held = (await runsOf(quiet(6), [0.002, 0, 4])).map(({ mayBeOnset }) => mayBeOnset);
  expect(held.slice(5)).toEqual([false, true, true, true, false]);
});

test("steady noise is no sound, and a voice above it is", async () => {
  expect(await soundsIn([0.02, 0.1, 50], [0.1, 0.9, 10], [0.02, 0.1, 50])).toEqual([[1000, 1200]]);
});

test("a slow detector is given each doubtful frame as it comes, and the frames are still judged in order", async () => {
  const [answers, judged] = [[], []];
  const detect = () => new Promise((answer) => answers.push(answer));
  const tracker = new SoundTracker(20, detect, ({ atMs, isSound }) => judged.push([atMs, isSound]));
  for (const level of [0, 0.002, 0.002, 0]) tracker.take([frameAt(level)]);
  expect([answers.length, judged]).toEqual([3, [[20, false]]]);
  for (const answer of answers.reverse()) answer(1);
  await setImmediate();
  expect(judged.slice(1)).toEqual([
    [40, true],
    [60, true],
    [80, false],
  ]);
});
