// A stretch of the caller's audio, as an STT engine gets it and as the statechart is told of it.

import { LEVEL_EVERY_MS, type VoiceInSound } from "../../call/events.ts";
import { energyOf, joinSamples } from "../codecs/pcm.ts";
import { GATE_HOLD_MS, type SoundRun } from "../vad/sound-tracker.ts";

/** A word's soft start lies before its first frame above the gate. */
const GATE_LEAD_MS = 200;
/** An STT engine may put the end of a word this much too early. */
const WORD_END_SLACK_MS = 100;

export class Excerpt {
  readonly #frames: readonly SoundRun[];
  readonly #kept: ReadonlySet<SoundRun>;

  /** Whatever is not near a frame above the gate is silenced. */
  constructor(frames: readonly SoundRun[], gateDb: number) {
    const loudAtMs = frames.filter(({ levelDb }) => levelDb > gateDb).map(({ atMs }) => atMs);
    let next = 0;
    const isNearLoud = ({ atMs }: SoundRun) => {
      while ((loudAtMs[next] ?? Infinity) < atMs - GATE_HOLD_MS) next++;
      return (loudAtMs[next] ?? Infinity) <= atMs + GATE_LEAD_MS;
    };
    this.#frames = frames;
    this.#kept = new Set(frames.filter(isNearLoud));
  }

  get samples(): Float32Array {
    return joinSamples(
      this.#frames.map((frame) => (this.#kept.has(frame) ? frame.samples : new Float32Array(frame.samples.length))),
    );
  }

  /** `wordsEndMs` is where the STT engine says that the last word ended. */
  async voice(frameMs: number, wordsEndMs?: number): Promise<VoiceInSound> {
    const peaks = new Map<number, number>();
    let [voicedMs, voiceEndMs, loudness, spokenLoudness] = [0, 0, 0, 0];
    for (const frame of this.#kept) {
      const { samples, levelDb, atMs } = frame;
      const probability = await frame.probability;
      const amplitude = probability && swingOf(samples);
      loudness += amplitude;
      spokenLoudness += amplitude * probability;
      if (probability < frame.threshold) continue;
      const stretch = Math.ceil(atMs / LEVEL_EVERY_MS);
      peaks.set(stretch, Math.max(peaks.get(stretch) ?? -Infinity, Math.round(levelDb)));
      voicedMs += frameMs;
      voiceEndMs = atMs;
    }
    return {
      voicedMs,
      levelsDb: [...peaks.values()],
      speechProbability: loudness && Number((spokenLoudness / loudness).toFixed(2)),
      // A voice after the last word may be an "um" that the engine left out.
      ...(wordsEndMs !== undefined && {
        speechEndMs: Math.max(Math.round(wordsEndMs) + WORD_END_SLACK_MS, voiceEndMs),
      }),
    };
  }
}

/** How loud a frame is, apart from any offset. It is never zero, since it is a weight. */
function swingOf(samples: Float32Array): number {
  let mean = 0;
  for (let i = 0; i < samples.length; i++) mean += (samples[i] as number) / samples.length;
  return Math.sqrt(Math.max(energyOf(samples) / samples.length - mean ** 2, 1e-12));
}
