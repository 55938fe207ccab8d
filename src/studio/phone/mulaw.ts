// G.711 mu-law between float samples and the base64 payloads of a media stream.
const BIAS = 0x84;
const LOUDEST = 32635;

export function toPayload(samples: Float32Array): string {
  return btoa(String.fromCharCode(...Uint8Array.from(samples, encode)));
}

export function fromPayload(payload: string): Float32Array {
  return Float32Array.from(atob(payload), (character) => decode(character.charCodeAt(0)));
}

function encode(sample: number): number {
  const magnitude = Math.min(Math.round(Math.abs(sample) * 32768), LOUDEST) + BIAS;
  const exponent = 24 - Math.clz32(magnitude);
  return ~((sample < 0 ? 0x80 : 0) | (exponent << 4) | ((magnitude >> (exponent + 3)) & 0x0f));
}

function decode(byte: number): number {
  const bits = ~byte;
  const magnitude = ((((bits & 0x0f) << 3) + BIAS) << ((bits >> 4) & 7)) - BIAS;
  return (bits & 0x80 ? -magnitude : magnitude) / 32768;
}
