// Signed 16-bit little-endian samples.

const POOL_SAMPLES = 4096;
const LONGEST_POOLED = 512;
let pool = new Float32Array();
let pooled = 0;

/** Silence to write into. Frames share a buffer, since allocating one for each costs more than all that is done to it. */
export function newFrame(length: number): Float32Array {
  if (length > LONGEST_POOLED) return new Float32Array(length);
  if (pooled + length > pool.length) [pool, pooled] = [new Float32Array(POOL_SAMPLES), 0];
  pooled += length;
  return pool.subarray(pooled - length, pooled);
}

/** Rounds and clips, so that a loud sample never wraps around. */
export function toInt16(sample: number): number {
  return Math.max(-32768, Math.min(32767, Math.round(sample * 32768))) | 0;
}

export function encodePcm16(samples: Float32Array): Uint8Array<ArrayBuffer> {
  const view = new DataView(new ArrayBuffer(samples.length * 2));
  for (let i = 0; i < samples.length; i++) view.setInt16(i * 2, toInt16(samples[i] ?? 0), true);
  return new Uint8Array(view.buffer);
}

/** Ignores an odd last byte. */
export function decodePcm16(bytes: Uint8Array): Float32Array {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const samples = new Float32Array(bytes.length >> 1);
  for (let i = 0; i < samples.length; i++) samples[i] = view.getInt16(i * 2, true) / 32768;
  return samples;
}

/** Decodes one stream whose chunks may end in the middle of a sample. */
export class Pcm16Decoder {
  #spare: number[] = [];

  push(chunk: Uint8Array): Float32Array {
    const bytes = new Uint8Array(this.#spare.length + chunk.length);
    bytes.set(this.#spare);
    bytes.set(chunk, this.#spare.length);
    this.#spare = [...bytes.subarray(bytes.length & ~1)];
    return decodePcm16(bytes);
  }
}

export function joinSamples(chunks: readonly Float32Array[]): Float32Array {
  const samples = newFrame(chunks.reduce((length, chunk) => length + chunk.length, 0));
  let offset = 0;
  for (const chunk of chunks) {
    samples.set(chunk, offset);
    offset += chunk.length;
  }
  return samples;
}

/** Takes samples off the front of a queue of chunks: `most` of them, or all that it holds. */
export function takeSamples(chunks: Float32Array[], most: number): Float32Array {
  const parts: Float32Array[] = [];
  for (let left = most, chunk = chunks[0]; chunk && left > 0; chunk = chunks[0]) {
    parts.push(chunk.subarray(0, left));
    if (chunk.length > left) chunks[0] = chunk.subarray(left);
    else chunks.shift();
    left -= chunk.length;
  }
  return parts.length === 1 ? (parts[0] as Float32Array) : joinSamples(parts);
}

export function energyOf(samples: Float32Array): number {
  let energy = 0;
  for (let i = 0; i < samples.length; i++) energy += (samples[i] as number) * (samples[i] as number);
  return energy;
}
