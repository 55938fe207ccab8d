const FRAME_MS = 10;
/** A frame with less than this share of the loudest frame's power (35 dB down) is silence. */
const SILENT_SHARE = 10 ** -3.5;
/** Kept on each side of the speech, since a soft "f" or "s" hardly passes a telephone's band. */
const MARGIN_FRAMES = 3;
/** -20 dBFS while speaking, a usual level on a telephone line. */
const SPEECH_RMS = 0.1;
const HIGHEST_PEAK = 0.9;

/** The speech without the silence around it, at one level whatever the voice. */
export function trimAndLevel(samples: Float32Array, sampleRate: number): Float32Array {
  const frameSamples = Math.round((sampleRate * FRAME_MS) / 1000);
  const powers = Array.from({ length: Math.ceil(samples.length / frameSamples) }, (_, frame) => {
    const frameOfSound = samples.subarray(frame * frameSamples, (frame + 1) * frameSamples);
    return frameOfSound.reduce((sum, sample) => sum + sample ** 2, 0) / frameSamples;
  });
  const floor = Math.max(...powers) * SILENT_SHARE;
  const isSpeech = (power: number) => power > floor;
  const spoken = powers.filter(isSpeech);
  if (spoken.length === 0) return new Float32Array();

  const rms = Math.sqrt(spoken.reduce((sum, power) => sum + power) / spoken.length);
  const peak = samples.reduce((highest, sample) => Math.max(highest, Math.abs(sample)), 0);
  const gain = Math.min(SPEECH_RMS / rms, HIGHEST_PEAK / peak);
  const first = Math.max(0, powers.findIndex(isSpeech) - MARGIN_FRAMES);
  const last = powers.findLastIndex(isSpeech) + MARGIN_FRAMES;
  return samples.subarray(first * frameSamples, (last + 1) * frameSamples).map((sample) => sample * gain);
}
