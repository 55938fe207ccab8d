// Silero VAD. Each stream keeps its own state and the model keeps none, so a stream outlives the model process.
import { setTimeout as sleep } from "node:timers/promises";
import { LocalModel } from "../../onnx/model.ts";
import { packageFile } from "../../package-file.ts";
import type { VoiceDetector, VoiceStream } from "../../runtime/ports.ts";
import { dcBlocker } from "../codecs/dc-blocker.ts";
import { joinSamples } from "../codecs/pcm.ts";
import type { VadJobs } from "./worker.ts";

/** A phone line's packets are this long, so a call need not wait for the next one to fill a frame. */
const frameMs = 20;
/** What the model takes at a time. A frame gets the answer for the latest whole window. */
const windowMs = 32;
/** The model reads this much of the window before in front of each window. */
const contextMs = 4;
const stateSize = 256;
/** A batch is gathered for a millisecond for each this many open streams, and well within a window. */
const streamsPerGatheredMs = 2;
const longestGatheringMs = 20;
/** Of one stream's windows in a batch, so that a burst of sound holds up no other call. */
const mostRounds = 16;

/** One stream's side of a batch. */
interface Listener {
  state: Float32Array;
  windows: { input: Float32Array; resolve(probability: number): void; reject(error: unknown): void }[];
}

const model = new LocalModel<VadJobs>({ file: packageFile("dist/media/vad/worker.js"), isBrief: true });

/** Most of a job's cost is the waking of two processes, so windows that go together cost far less each. With few calls, none waits for others. */
class Batcher {
  streams = 0;
  readonly #sampleRate: number;
  readonly #waiting = new Set<Listener>();
  #busy = false;

  constructor(sampleRate: number) {
    this.#sampleRate = sampleRate;
  }

  detect(listener: Listener, input: Float32Array): Promise<number> {
    return new Promise((resolve, reject) => {
      listener.windows.push({ input, resolve, reject });
      this.#waiting.add(listener);
      if (!this.#busy) void this.#drain();
    });
  }

  async #drain(): Promise<void> {
    this.#busy = true;
    while (this.#waiting.size > 0) {
      const gatheringMs = Math.min(Math.floor(this.streams / streamsPerGatheredMs), longestGatheringMs);
      if (gatheringMs) await sleep(gatheringMs);
      // With one window a batch, a stream on a busy machine would fall further and further behind.
      const rows = [...this.#waiting].map((listener) => ({
        listener,
        windows: listener.windows.splice(0, mostRounds),
      }));
      for (const { listener } of rows) if (!listener.windows.length) this.#waiting.delete(listener);
      await this.#run(rows.sort((a, b) => b.windows.length - a.windows.length));
    }
    this.#busy = false;
  }

  async #run(rows: readonly { listener: Listener; windows: Listener["windows"] }[]): Promise<void> {
    const rounds = (rows[0]?.windows ?? []).map((_, round) => rows.flatMap(({ windows }) => windows[round] ?? []));
    const windows = rounds.flat();
    try {
      const { probabilities, states } = await model.run("detect", {
        sampleRate: this.#sampleRate,
        rounds: rounds.map(({ length }) => length),
        inputs: joinSamples(windows.map(({ input }) => input)),
        states: joinSamples(rows.map(({ listener }) => listener.state)),
      });
      for (const [row, { listener }] of rows.entries())
        listener.state.set(states.subarray(row * stateSize, (row + 1) * stateSize));
      for (const [at, { resolve }] of windows.entries()) resolve(probabilities[at] ?? 0);
    } catch (error) {
      for (const { reject } of windows) reject(error);
    }
  }
}

const batchers = new Map([8000, 16_000].map((sampleRate) => [sampleRate, new Batcher(sampleRate)]));

/** Resolves once the model is loaded and has run. Every VAD shares the one model. */
export async function openVoiceDetector(): Promise<VoiceDetector> {
  await model.run("warmUp", undefined);
  return { open: openStream };
}

function openStream(sampleRate: number): VoiceStream {
  const batcher = batchers.get(sampleRate);
  if (!batcher) throw new RangeError(`The voice detector works at 8000 or 16000 Hz, not ${sampleRate}.`);
  const [frameSamples, windowSamples, contextSamples] = [frameMs, windowMs, contextMs].map(
    (ms) => (sampleRate * ms) / 1000,
  ) as [number, number, number];
  let unread: Float32Array = new Float32Array(contextSamples);
  const centred = dcBlocker(sampleRate);
  const listener: Listener = { state: new Float32Array(stateSize), windows: [] };
  let latest = Promise.resolve(0);
  let isOpen = true;
  batcher.streams++;
  return {
    frameSamples,
    async probability(frame) {
      if (!isOpen) throw new Error("The voice detector's stream is closed.");
      if (frame.length !== frameSamples) {
        throw new RangeError(`The voice detector needs frames of ${frameSamples} samples, not ${frame.length}.`);
      }
      unread = joinSamples([unread, centred(frame)]);
      if (unread.length >= contextSamples + windowSamples) {
        latest = batcher.detect(listener, unread.subarray(0, contextSamples + windowSamples));
        unread = unread.subarray(windowSamples);
      }
      return latest;
    },
    close() {
      if (isOpen) batcher.streams--;
      isOpen = false;
    },
  };
}
