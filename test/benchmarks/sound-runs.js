import { SoundTracker } from "../../dist/media/vad/sound-tracker.js";

/** The frames of a clip that a call would take for sound, each with `isVoice`. */
export async function soundFrames(detector, samples, sampleRate) {
  const stream = detector.open(sampleRate);
  const { frameSamples } = stream;
  const length = Math.floor(samples.length / frameSamples);
  const frames = Array.from({ length }, (_, at) => samples.subarray(at * frameSamples, (at + 1) * frameSamples));
  const runs = [];
  await new Promise((done) => {
    const take = (run) => runs.push(run) === length && done();
    new SoundTracker((1000 * frameSamples) / sampleRate, stream.probability, take).take(frames);
  });
  stream.close();
  const sounds = runs.filter(({ isSound }) => isSound);
  return Promise.all(sounds.map(async (run) => ({ ...run, isVoice: (await run.probability) >= run.threshold })));
}
