/** The latest stretch of an endless signal, addressed by sample since its start. What was never written is silence. */
export class SignalBuffer {
  readonly #keptSamples: number;
  #samples = new Float32Array();
  #start = 0;
  /** Just past the last sample written. */
  end = 0;

  constructor(keptSamples: number) {
    this.#keptSamples = keptSamples;
  }

  /** `at` is not before `end`. */
  write(samples: Float32Array, at: number): void {
    const end = at + samples.length;
    if (end > this.#start + this.#samples.length) {
      const start = Math.max(this.#start, at - this.#keptSamples);
      const kept = this.#samples.subarray(start - this.#start);
      // A new buffer each time would outlive the young generation, and bring on full garbage collections.
      const length = end - start + this.#keptSamples;
      if (length > this.#samples.length) this.#samples = new Float32Array(length);
      this.#samples.set(kept);
      this.#samples.fill(0, kept.length);
      this.#start = start;
    }
    this.#samples.set(samples, at - this.#start);
    this.end = end;
  }

  cut(at: number): void {
    this.#samples.fill(0, Math.max(0, at - this.#start));
    this.end = Math.min(this.end, at);
  }

  /** A view where it can be one, so it is not to be kept or changed. */
  read(from: number, to: number): Float32Array {
    const [first, last] = [from - this.#start, to - this.#start];
    if (first >= 0 && last <= this.#samples.length) return this.#samples.subarray(first, last);
    const padded = new Float32Array(to - from);
    const held = this.#samples.subarray(Math.max(0, first), Math.max(0, last));
    if (held.length) padded.set(held, Math.max(0, -first));
    return padded;
  }
}
