import { newFrame, takeSamples } from "../../media/codecs/pcm.ts";

/** Audio and marks that wait their turn, for a far end that keeps no queue of its own. */
export class PlayQueue {
  #pieces: Float32Array[] = [];
  /** Positions count the samples that were ever added. */
  #marks: { name: string; position: number }[] = [];
  #added = 0;
  #taken = 0;

  get waitingSamples(): number {
    return this.#added - this.#taken;
  }

  add(samples: Float32Array): void {
    this.#pieces.push(samples);
    this.#added += samples.length;
  }

  mark(name: string): void {
    this.#marks.push({ name, position: this.#added });
  }

  clear(): void {
    this.#pieces = [];
    this.#marks = [];
    this.#taken = this.#added;
  }

  /** The next audio, made up to its length with silence. */
  take(length: number): Float32Array {
    const frame = newFrame(length);
    const samples = takeSamples(this.#pieces, length);
    frame.set(samples);
    this.#taken += samples.length;
    return frame;
  }

  /** The next mark whose audio has all been taken. One at a time, since whoever hears of it may clear the rest. */
  takeMark(): string | undefined {
    const [first] = this.#marks;
    return first && first.position <= this.#taken ? this.#marks.shift()?.name : undefined;
  }
}
