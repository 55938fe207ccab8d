import { sampleRate } from "./spectrogram.ts";

const longestPieceSamples = 28 * sampleRate;
const pauseSamples = sampleRate / 5;
/** Sound that never reaches this level, 60 dB below full scale, is a silent line. */
const faintestPeak = 0.001;

/** The sound at a standard level, or undefined if it is silence. */
export function levelled(samples: Float32Array): Float32Array | undefined {
  const peak = samples.reduce((highest, sample) => Math.max(highest, Math.abs(sample)), 0);
  return peak >= faintestPeak ? samples.map((sample) => sample / peak / 2) : undefined;
}

/** Cuts sound into pieces that fit Whisper's window, each at the quietest moment of its second half. */
export function cutAtPauses(samples: Float32Array): Float32Array[] {
  if (samples.length <= longestPieceSamples) return [samples];
  let quietest = { at: 0, energy: Infinity };
  for (let at = longestPieceSamples / 2; at + pauseSamples <= longestPieceSamples; at += pauseSamples / 4) {
    const energy = samples.subarray(at, at + pauseSamples).reduce((sum, sample) => sum + sample * sample, 0);
    if (energy <= quietest.energy) quietest = { at, energy };
  }
  const cut = quietest.at + pauseSamples / 2;
  return [samples.subarray(0, cut), ...cutAtPauses(samples.subarray(cut))];
}
