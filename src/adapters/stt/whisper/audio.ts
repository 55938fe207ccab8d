const LONGEST_PIECE_SECONDS = 15;
const PAUSE_SECONDS = 0.2;
/** Sound that never reaches this level, 60 dB below full scale, is a silent line. */
const FAINTEST_PEAK = 0.001;

/** The sound at a standard level, or undefined if it is silence. */
export function levelled(samples: Float32Array): Float32Array | undefined {
  const peak = samples.reduce((highest, sample) => Math.max(highest, Math.abs(sample)), 0);
  return peak >= FAINTEST_PEAK ? samples.map((sample) => sample / peak / 2) : undefined;
}

/** Cuts sound into pieces, each at the quietest moment of its second half. Sound added later does not move a cut. */
export function cutAtPauses(samples: Float32Array, sampleRate: number): Float32Array[] {
  const longest = LONGEST_PIECE_SECONDS * sampleRate;
  if (samples.length <= longest) return [samples];
  const step = Math.ceil((PAUSE_SECONDS * sampleRate) / 4);
  let quietest = { cut: longest, energy: Infinity };
  for (let cut = Math.ceil(longest / 2); cut + 2 * step <= longest; cut += step) {
    const energy = samples.subarray(cut - 2 * step, cut + 2 * step).reduce((sum, sample) => sum + sample * sample, 0);
    if (energy <= quietest.energy) quietest = { cut, energy };
  }
  return [samples.subarray(0, quietest.cut), ...cutAtPauses(samples.subarray(quietest.cut), sampleRate)];
}
