import type { FromHandset, ToHandset } from "./messages.ts";

// The audio thread's globals, which TypeScript's DOM library leaves out.
declare class AudioWorkletProcessor {
  readonly port: MessagePort;
}
declare function registerProcessor(name: string, processor: typeof AudioWorkletProcessor): void;

const FRAME_SAMPLES = 160;

/**
 * The microphone and the earpiece, on the audio thread of an 8 kHz context.
 * Takes `{ samples }`, `{ mark }` and `{ clear }`. Posts `{ frame }` every 20 ms, and `{ mark }` once all that was
 * queued before that mark has been played.
 */
class Handset extends AudioWorkletProcessor {
  #queue: ToHandset[] = [];
  #frame = new Float32Array(FRAME_SAMPLES);
  #filled = 0;

  constructor() {
    super();
    this.port.onmessage = ({ data }: MessageEvent<ToHandset>) => {
      // As on Twilio, `clear` returns the marks that were waiting. The server knows which they were.
      if (data.clear) this.#queue = this.#queue.filter((item) => !item.samples);
      else this.#queue.push(data);
    };
  }

  process([input]: Float32Array[][], [[earpiece]]: [[Float32Array]]): boolean {
    this.#capture(input?.[0] ?? new Float32Array(earpiece.length));
    this.#play(earpiece);
    return true;
  }

  #capture(samples: Float32Array): void {
    for (const sample of samples) {
      this.#frame[this.#filled++] = sample;
      if (this.#filled < FRAME_SAMPLES) continue;
      this.port.postMessage({ frame: this.#frame } satisfies FromHandset);
      this.#filled = 0;
    }
  }

  #play(earpiece: Float32Array): void {
    let filled = 0;
    for (let next = this.#queue[0]; next && filled < earpiece.length; next = this.#queue[0]) {
      if (next.samples) {
        const played = next.samples.subarray(0, earpiece.length - filled);
        earpiece.set(played, filled);
        filled += played.length;
        next.samples = next.samples.subarray(played.length);
      } else {
        this.port.postMessage(next);
      }
      if (!next.samples?.length) this.#queue.shift();
    }
  }
}

registerProcessor("handset", Handset);
