import { alawSample, mulawSample } from "./g711.ts";
import { encodePcm16 } from "./pcm.ts";

const PCM = 1;
const FLOAT = 3;
const ALAW = 6;
const MULAW = 7;
const EXTENSIBLE = 0xfffe;
export const HEADER_BYTES = 44;
const LOWEST_RATE = 4000;
const HIGHEST_RATE = 384_000;

/** Keyed by format tag and bits a sample. */
const sampleReaders: Record<string, (view: DataView, at: number) => number> = {
  [`${PCM}/8`]: (view, at) => (view.getUint8(at) - 128) / 2 ** 7,
  [`${PCM}/16`]: (view, at) => view.getInt16(at, true) / 2 ** 15,
  [`${PCM}/24`]: (view, at) => (view.getInt16(at + 1, true) * 256 + view.getUint8(at)) / 2 ** 23,
  [`${PCM}/32`]: (view, at) => view.getInt32(at, true) / 2 ** 31,
  [`${FLOAT}/32`]: (view, at) => inRange(view.getFloat32(at, true)),
  [`${FLOAT}/64`]: (view, at) => inRange(view.getFloat64(at, true)),
  [`${ALAW}/8`]: (view, at) => alawSample(view.getUint8(at)),
  [`${MULAW}/8`]: (view, at) => mulawSample(view.getUint8(at)),
};

/** The sound in a WAV file, with its channels mixed down to one. */
export function readWav(bytes: Uint8Array): { samples: Float32Array; sampleRate: number } {
  const file = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  if (file.toString("latin1", 0, 4) !== "RIFF" || file.toString("latin1", 8, 12) !== "WAVE") {
    throw new Error("not a WAV file: it does not start with a RIFF WAVE header");
  }
  const { channels, sampleRate, sampleBytes, readSample } = readFormat(chunkOf(file, "fmt "));
  const data = chunkOf(file, "data");
  const view = new DataView(data.buffer, data.byteOffset, data.length);
  const samples = new Float32Array(Math.floor(data.length / (channels * sampleBytes)));
  for (let i = 0; i < samples.length; i++) {
    let sum = 0;
    for (let channel = 0; channel < channels; channel++)
      sum += readSample(view, (i * channels + channel) * sampleBytes);
    samples[i] = sum / channels;
  }
  return { samples, sampleRate };
}

/** Mono and 16-bit. */
export function writeWav(samples: Float32Array, sampleRate: number): Buffer<ArrayBuffer> {
  const file = Buffer.alloc(HEADER_BYTES + samples.length * 2);
  file.set(wavHeader({ encoding: "pcm16", channels: 1, sampleRate }, samples.length * 2));
  file.set(encodePcm16(samples), HEADER_BYTES);
  return file;
}

export function wavHeader(
  { encoding, channels, sampleRate }: { encoding: "pcm16" | "mu-law"; channels: number; sampleRate: number },
  soundBytes: number,
): Buffer {
  const [tag, sampleBytes] = encoding === "pcm16" ? [PCM, 2] : [MULAW, 1];
  const header = Buffer.alloc(HEADER_BYTES);
  header.write("RIFF", 0);
  header.writeUInt32LE(HEADER_BYTES + soundBytes - 8, 4);
  header.write("WAVEfmt ", 8);
  header.writeUInt32LE(16, 16); // the size of the format
  header.writeUInt16LE(tag, 20);
  header.writeUInt16LE(channels, 22);
  header.writeUInt32LE(sampleRate, 24);
  header.writeUInt32LE(sampleRate * channels * sampleBytes, 28); // bytes a second
  header.writeUInt16LE(channels * sampleBytes, 32); // bytes a frame
  header.writeUInt16LE(sampleBytes * 8, 34); // bits a sample
  header.write("data", 36);
  header.writeUInt32LE(soundBytes, 40);
  return header;
}

function chunkOf(file: Buffer, name: string): Buffer {
  // A streaming writer does not know the lengths, and leaves them zero or too large.
  const streamed = file.readUInt32LE(4) !== file.length - 8;
  for (let start = 20; start <= file.length; ) {
    const size = file.readUInt32LE(start - 4);
    if (file.toString("latin1", start - 8, start - 4) === name) {
      return file.subarray(start, size === 0 && streamed ? file.length : start + size);
    }
    start += size + (size % 2) + 8;
  }
  throw new Error(`damaged WAV file: it has no "${name}" chunk`);
}

function readFormat(format: Buffer) {
  if (format.length < 16) throw new Error("damaged WAV file: its format is cut short");
  const tag = format.readUInt16LE(format.readUInt16LE(0) === EXTENSIBLE && format.length >= 26 ? 24 : 0);
  const channels = format.readUInt16LE(2);
  const sampleRate = format.readUInt32LE(4);
  const bits = format.readUInt16LE(14);
  const readSample = sampleReaders[`${tag}/${bits}`];
  if (!readSample) {
    throw new Error(`unsupported WAV encoding (format ${tag}, ${bits} bits): use PCM, float, mu-law or A-law`);
  }
  if (channels === 0) throw new Error("damaged WAV file: it has no channels");
  if (sampleRate < LOWEST_RATE || sampleRate > HIGHEST_RATE) {
    throw new Error(`unsupported WAV sample rate of ${sampleRate} Hz: use ${LOWEST_RATE} to ${HIGHEST_RATE}`);
  }
  return { channels, sampleRate, sampleBytes: bits / 8, readSample };
}

function inRange(sample: number): number {
  return Math.max(-1, Math.min(1, sample || 0));
}
