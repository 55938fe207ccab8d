import type { CommandOf } from "../../call/events.ts";
import type { SpeechChunk } from "../../runtime/ports.ts";
import { takeSamples } from "../codecs/pcm.ts";

/** For a sentence whose length is not known yet. Slow, so that it errs towards less having been heard. */
const MS_PER_CHARACTER = 80;

/** One sentence's audio, as it arrives, and the map from that audio back to its text. */
export class Rendering {
  readonly sentence: CommandOf<"speech.prepare">;
  /** The text as the TTS gets it, with numbers in words. */
  readonly spokenText: string;
  readonly abort = new AbortController();
  status: "waiting" | "arriving" | "whole" | "failed" = "waiting";
  arrivedSamples = 0;
  takenSamples = 0;
  heardChars = 0;
  readonly #untaken: Float32Array[] = [];
  readonly #characterEndsMs: number[] = [];

  constructor(sentence: CommandOf<"speech.prepare">, spokenText: string) {
    this.sentence = sentence;
    this.spokenText = spokenText;
  }

  add({ samples, characterEndsMs = [] }: SpeechChunk): void {
    if (samples.length) this.#untaken.push(samples);
    this.arrivedSamples += samples.length;
    this.#characterEndsMs.push(...characterEndsMs);
  }

  /** The next samples to play, at most `most` of them. */
  take(most: number): Float32Array {
    const samples = takeSamples(this.#untaken, most);
    this.takenSamples += samples.length;
    return samples;
  }

  get isSpent(): boolean {
    return this.status === "whole" && this.#untaken.length === 0;
  }

  /** How much of the text has been heard once this many samples have played, in whole words. */
  charsAfter(samples: number, sampleRate: number): number {
    const { text } = this.sentence;
    const playedMs = (samples * 1000) / sampleRate;
    const share = this.#characterEndsMs.length
      ? (this.#characterEndsMs.findLastIndex((endMs) => endMs <= playedMs) + 1) / this.spokenText.length
      : this.status === "whole"
        ? samples / this.arrivedSamples
        : Math.min(playedMs / MS_PER_CHARACTER / this.spokenText.length, samples / this.arrivedSamples);
    return Math.max(0, text.lastIndexOf(" ", Math.floor(share * text.length)));
  }
}
