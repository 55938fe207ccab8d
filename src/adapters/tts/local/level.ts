const frameMs = 10;
/** A frame with less than this share of the loudest frame's power (35 dB down) is silence. */
const silentShare = 10 ** -3.5;
/** Kept on each side of the speech, since a soft "f" or "s" hardly passes a telephone's band. */
const marginFrames = 3;
/** -20 dBFS while speaking, a usual level on a telephone line. */
const speechRms = 0.1;
const highestPeak = 0.9;

/** The speech without the silence around it, at one level whatever the voice. */
export function trimAndLevel(samples: Float32Array, sampleRate: number): Float32Array {
  const frameSamples = Math.round((sampleRate * frameMs) / 1000);
  const powers = Array.from({ length: Math.ceil(samples.length / frameSamples) }, (_, frame) => {
    const frameOfSound = samples.subarray(frame * frameSamples, (frame + 1) * frameSamples);
    return frameOfSound.reduce((sum, sample) => sum + sample ** 2, 0) / frameSamples;
  });
  const floor = Math.max(...powers) * silentShare;
  const isSpeech = (power: number) => power > floor;
  const spoken = powers.filter(isSpeech);
  if (spoken.length === 0) return new Float32Array();

  const rms = Math.sqrt(spoken.reduce((sum, power) => sum + power) / spoken.length);
  const peak = samples.reduce((highest, sample) => Math.max(highest, Math.abs(sample)), 0);
  const gain = Math.min(speechRms / rms, highestPeak / peak);
  const first = Math.max(0, powers.findIndex(isSpeech) - marginFrames);
  const last = powers.findLastIndex(isSpeech) + marginFrames;
  return samples.subarray(first * frameSamples, (last + 1) * frameSamples).map((sample) => sample * gain);
}
