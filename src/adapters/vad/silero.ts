// Silero VAD. Each stream keeps its own state and the worker keeps none, so a stream outlives a restart of the worker.
import { joinSamples } from "../../audio/pcm.ts";
import { packageFile } from "../../package-file.ts";
import type { VoiceDetector, VoiceStream } from "../../runtime/ports.ts";
import { JobWorker } from "../onnx/worker.ts";
import type { Jobs } from "./worker.ts";

const frameMs = 32;
/** The model reads this much of the frame before in front of each frame. */
const contextMs = 4;
const stateSize = 128;

interface State {
  output: Float32Array;
  cell: Float32Array;
}

interface WaitingFrame {
  input: Float32Array;
  state: State;
  resolve(result: { probability: number; state: State }): void;
  reject(error: unknown): void;
}

const worker = new JobWorker<Jobs>(packageFile("dist/adapters/vad/worker.js"));

/** Sends a frame at once when the worker is free. Those that come meanwhile go together, at half the cost each. */
class Batcher {
  readonly #sampleRate: number;
  #waiting: WaitingFrame[] = [];
  #busy = false;

  constructor(sampleRate: number) {
    this.#sampleRate = sampleRate;
  }

  detect(input: Float32Array, state: State): Promise<{ probability: number; state: State }> {
    return new Promise((resolve, reject) => {
      this.#waiting.push({ input, state, resolve, reject });
      if (!this.#busy) void this.#drain();
    });
  }

  async #drain(): Promise<void> {
    this.#busy = true;
    while (this.#waiting.length > 0) {
      const frames = this.#waiting.splice(0);
      try {
        await this.#run(frames);
      } catch (error) {
        for (const frame of frames) frame.reject(error);
      }
    }
    this.#busy = false;
  }

  async #run(frames: readonly WaitingFrame[]): Promise<void> {
    const rows = frames.length;
    const { probabilities, state } = await worker.run("detect", {
      sampleRate: this.#sampleRate,
      rows,
      input: joinSamples(frames.map((frame) => frame.input)),
      state: joinSamples([...frames.map((frame) => frame.state.output), ...frames.map((frame) => frame.state.cell)]),
    });
    const stateAt = (row: number) => state.slice(row * stateSize, (row + 1) * stateSize);
    probabilities.forEach((probability, row) => {
      frames[row]?.resolve({ probability, state: { output: stateAt(row), cell: stateAt(rows + row) } });
    });
  }
}

const batchers = new Map([8000, 16_000].map((sampleRate) => [sampleRate, new Batcher(sampleRate)]));

/** Resolves once the model is loaded and has run. Every detector of the process shares one worker. */
export async function openVoiceDetector(): Promise<VoiceDetector> {
  for (const sampleRate of batchers.keys()) {
    const stream = openStream(sampleRate);
    await stream.probability(new Float32Array(stream.frameSamples));
  }
  return { open: openStream };
}

function openStream(sampleRate: number): VoiceStream {
  const batcher = batchers.get(sampleRate);
  if (!batcher) throw new RangeError(`The voice detector works at 8000 or 16000 Hz, not ${sampleRate}.`);
  const frameSamples = (sampleRate * frameMs) / 1000;
  let memory: { context: Float32Array; state: State } | undefined = {
    context: new Float32Array((sampleRate * contextMs) / 1000),
    state: { output: new Float32Array(stateSize), cell: new Float32Array(stateSize) },
  };
  return {
    frameSamples,
    async probability(frame) {
      if (!memory) throw new Error("The voice detector's stream is closed.");
      // A frame of another length would shift every later row of its batch.
      if (frame.length !== frameSamples) {
        throw new RangeError(`The voice detector needs frames of ${frameSamples} samples, not ${frame.length}.`);
      }
      const input = joinSamples([memory.context, frame]);
      const { probability, state } = await batcher.detect(input, memory.state);
      memory &&= { context: input.subarray(frameSamples), state };
      return probability;
    },
    close() {
      memory = undefined;
    },
  };
}
