import { readFileSync } from "node:fs";
import { beforeAll, expect, test } from "vitest";
import { resample } from "../../../src/media/codecs/resample.ts";
import { readWav } from "../../../src/media/codecs/wav.ts";
import { openVoiceDetector } from "../../../src/media/vad/silero.ts";
import { packageFile } from "../../../src/package-file.ts";
import type { VoiceDetector } from "../../../src/runtime/ports.ts";

let detector: VoiceDetector;
beforeAll(async () => {
  detector = await openVoiceDetector();
});

function speech(language: string, sampleRate: number): Float32Array {
  const wav = readWav(readFileSync(packageFile(`assets/apology.${language}.wav`)));
  return resample(wav.samples, wav.sampleRate, sampleRate).slice(0, 3 * sampleRate);
}

const hum = (sampleRate: number) =>
  Float32Array.from({ length: sampleRate }, (_, i) => 0.2 * Math.sin((2 * Math.PI * 120 * i) / sampleRate));

async function listen(samples: Float32Array, sampleRate: number): Promise<number[]> {
  const stream = detector.open(sampleRate);
  const probabilities = [];
  for (let end = stream.frameSamples; end <= samples.length; end += stream.frameSamples) {
    probabilities.push(await stream.probability(samples.subarray(end - stream.frameSamples, end)));
  }
  stream.close();
  return probabilities;
}

test.each([8000, 16_000])("tells a voice from silence and from a loud hum at %i Hz", async (sampleRate) => {
  const voiced = async (samples: Float32Array) => {
    const probabilities = await listen(samples, sampleRate);
    return probabilities.filter((probability) => probability > 0.5).length / probabilities.length;
  };
  expect(await voiced(speech("en", sampleRate))).toBeGreaterThan(0.7);
  expect(await voiced(new Float32Array(sampleRate))).toBe(0);
  expect(await voiced(hum(sampleRate))).toBe(0);
});

test("streams that are batched together get the answers that they get alone", async () => {
  const calls: [Float32Array, number][] = [
    [speech("en", 8000), 8000],
    [hum(8000), 8000],
    [speech("es", 8000), 8000],
    [speech("en", 8000).subarray(3000), 8000],
    [speech("es", 16_000), 16_000],
    [hum(16_000), 16_000],
    [speech("en", 16_000), 16_000],
  ];
  const alone = [];
  for (const call of calls) alone.push(await listen(...call));
  const [, , ...together] = await Promise.all([
    listen(new Float32Array(8000).fill(Number.NaN), 8000),
    listen(new Float32Array(8000).fill(1e30), 8000),
    ...calls.map((call) => listen(...call)),
  ]);
  expect(together).toEqual(alone.map((answers) => answers.map((answer) => expect.closeTo(answer, 3))));
});

test("streams that have fallen behind by different amounts get the answers that they get in time", async () => {
  const sounds = [speech("en", 8000).subarray(0, 8000), speech("es", 8000), hum(8000).subarray(0, 1600)];
  const atOnce = (samples) => {
    const stream = detector.open(8000);
    const frames = Array.from({ length: samples.length / 160 }, (_, at) => samples.subarray(at * 160, (at + 1) * 160));
    return Promise.all(frames.map((frame) => stream.probability(frame))).finally(() => stream.close());
  };
  const inTime = await Promise.all(sounds.map((samples) => listen(samples, 8000)));
  expect(await Promise.all(sounds.map(atOnce))).toEqual(
    inTime.map((answers) => answers.map((answer) => expect.closeTo(answer, 3))),
  );
});

test("refuses another rate, a frame of the wrong length and a closed stream", async () => {
  expect(() => detector.open(44_100)).toThrow("not 44100");
  const stream = detector.open(8000);
  await expect(stream.probability(new Float32Array(256))).rejects.toThrow("frames of 160 samples, not 256");
  const last = stream.probability(new Float32Array(160));
  stream.close();
  expect(await last).toBeLessThan(0.5);
  await expect(stream.probability(new Float32Array(160))).rejects.toThrow("closed");
});
