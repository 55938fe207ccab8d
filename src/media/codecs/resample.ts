// A polyphase windowed-sinc resampler. It is flat to 85% of the lower rate's Nyquist frequency (3.4 kHz on a phone
// line), and whatever folds back into that band is 60 dB down. The filter is symmetric and centred, so nothing shifts in time.
import { joinSamples } from "./pcm.ts";

/** `reach` is to each side, in samples of the lower rate. All that a voice says goes down, so that filter is the cheaper. */
const UP = { cutoff: 0.92, reach: 24 };
const DOWN = { cutoff: 1, reach: 14 };
/** Rates with no small ratio use the nearest of this many positions between two samples. */
const MOST_PHASES = 1024;
const MOST_CACHED_FILTERS = 32;

export function resample(samples: Float32Array, fromRate: number, toRate: number): Float32Array {
  if (fromRate === toRate) return samples;
  const resampler = new Resampler(fromRate, toRate);
  return joinSamples([resampler.push(samples), resampler.flush()]);
}

/** Resamples one stream. How the input is cut into chunks makes no difference to the output. */
export class Resampler {
  readonly #fromRate: number;
  readonly #toRate: number;
  readonly #filter: Filter;
  /** The input that is still needed, from the first tap of the next output. */
  #held: Float32Array;
  /** `decimate` reads on for up to three outputs that it does not keep. */
  readonly #slack: Float32Array;
  /** Where the next output falls between two inputs, in parts of `toRate`. */
  #offset = 0;

  constructor(fromRate: number, toRate: number) {
    if (![fromRate, toRate].every((rate) => Number.isInteger(rate) && rate > 0)) {
      throw new RangeError(`cannot resample from ${fromRate} Hz to ${toRate} Hz`);
    }
    this.#fromRate = fromRate;
    this.#toRate = toRate;
    this.#filter = filterFor(fromRate, toRate);
    this.#held = new Float32Array(this.#filter.taps / 2 - 1);
    this.#slack = new Float32Array(3 * Math.ceil(fromRate / toRate));
  }

  /** Holds back the last few milliseconds, which depend on what comes next. */
  push(samples: Float32Array): Float32Array {
    const fromRate = this.#fromRate;
    const toRate = this.#toRate;
    if (fromRate === toRate) return samples;
    const { taps, phases, weights, pairs } = this.#filter;
    const length = this.#held.length + samples.length;
    const input = joinSamples([this.#held, samples, this.#slack]);
    const count = Math.max(0, Math.ceil(((length - taps + 1) * toRate - this.#offset) / fromRate));
    const output = new Float32Array(count);
    if (phases === 1) decimate(input, taps / 2 - 1, fromRate / toRate, pairs, output);
    else {
      for (let i = 0, position = this.#offset; i < count; i++, position += fromRate) {
        const row = Math.round(((position % toRate) * phases) / toRate) * taps;
        output[i] = dot(input, Math.floor(position / toRate), weights, row, taps);
      }
    }
    const end = this.#offset + count * fromRate;
    this.#held = input.slice(Math.floor(end / toRate), length);
    this.#offset = end % toRate;
    return output;
  }

  /** Gives what was held back, and starts afresh. */
  flush(): Float32Array {
    const half = this.#filter.taps / 2;
    const rest = this.push(new Float32Array(this.#fromRate === this.#toRate ? 0 : half));
    this.#held = new Float32Array(half - 1);
    this.#offset = 0;
    return rest;
  }
}

/** The hot loop: four taps a step, and no test for an index that is always in range. */
function dot(a: Float32Array, aStart: number, b: Float64Array, bStart: number, length: number): number {
  let even = 0;
  let odd = 0;
  for (let i = aStart, j = bStart, end = aStart + length; i < end; i += 4, j += 4) {
    even += (a[i] as number) * (b[j] as number) + (a[i + 2] as number) * (b[j + 2] as number);
    odd += (a[i + 1] as number) * (b[j + 1] as number) + (a[i + 3] as number) * (b[j + 3] as number);
  }
  return even + odd;
}

/** Twice as quick, where every output falls on an input, as from a voice's 24 kHz to a phone's 8. It makes four at a time. */
function decimate(input: Float32Array, centre: number, step: number, pairs: Pairs, output: Float32Array): void {
  const { distances, weights } = pairs;
  const sumAt = (at: number, distance: number) => (input[at - distance] as number) + (input[at + distance] as number);
  for (let done = 0, at = centre; done < output.length; at += 4 * step) {
    let [first, second, third, fourth] = [0, 0, 0, 0];
    for (let pair = 0; pair < weights.length; pair++) {
      const distance = distances[pair] as number;
      const weight = weights[pair] as number;
      first += weight * sumAt(at, distance);
      second += weight * sumAt(at + step, distance);
      third += weight * sumAt(at + 2 * step, distance);
      fourth += weight * sumAt(at + 3 * step, distance);
    }
    output[done++] = first;
    output[done++] = second;
    output[done++] = third;
    output[done++] = fourth;
  }
}

/** The taps at equal distances from the centre have one weight, and many have none. */
interface Pairs {
  distances: Int32Array;
  weights: Float64Array;
}

interface Filter {
  /** A multiple of four. */
  taps: number;
  phases: number;
  /** A row of `taps` for each phase from 0 to `phases`. */
  weights: Float64Array;
  /** The first row again. */
  pairs: Pairs;
}

const filters = new Map<string, Filter>();

function filterFor(fromRate: number, toRate: number): Filter {
  if (filters.size > MOST_CACHED_FILTERS) filters.clear();
  const key = `${fromRate}/${toRate}`;
  const filter = filters.get(key) ?? designFilter(fromRate, toRate);
  filters.set(key, filter);
  return filter;
}

function designFilter(fromRate: number, toRate: number): Filter {
  const scale = Math.min(1, toRate / fromRate);
  const { cutoff, reach } = scale < 1 ? DOWN : UP;
  const half = 2 * Math.ceil(reach / scale / 2);
  const taps = half * 2;
  const phases = Math.min(MOST_PHASES, toRate / gcd(fromRate, toRate));
  const weights = new Float64Array((phases + 1) * taps);
  for (let phase = 0; phase <= phases; phase++) {
    const row = Array.from({ length: taps }, (_, tap) => {
      const distance = tap - (half - 1) - phase / phases;
      return sinc(distance * scale * cutoff) * kaiser(distance / half);
    });
    const gain = row.reduce((sum, weight) => sum + weight);
    weights.set(
      row.map((weight) => weight / gain),
      phase * taps,
    );
  }
  return { taps, phases, weights, pairs: pairsOf(weights.subarray(half - 1, taps - 1)) };
}

/** `side` runs outwards from the centre, which is paired with itself. */
function pairsOf(side: Float64Array): Pairs {
  const distances = Int32Array.from(side.keys()).filter((distance) => Math.abs(side[distance] as number) > 1e-12);
  return { distances, weights: Float64Array.from(distances, (at) => (side[at] as number) / (at ? 1 : 2)) };
}

const gcd = (a: number, b: number): number => (b ? gcd(b, a % b) : a);
const sinc = (x: number) => (x ? Math.sin(Math.PI * x) / (Math.PI * x) : 1);

/** Kaiser's window from -1 to 1, unscaled, by the series of the Bessel function I0. */
function kaiser(position: number): number {
  const beta = 6;
  const quarterSquare = (beta * beta * (1 - position * position)) / 4;
  let sum = 1;
  for (let k = 1, term = 1; k < 16; k++) {
    term *= quarterSquare / (k * k);
    sum += term;
  }
  return sum;
}
