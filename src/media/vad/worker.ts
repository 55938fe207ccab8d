import { isNative, Tensor } from "../../onnx/runtime.ts";
import { openSession } from "../../onnx/session.ts";
import { packageFile } from "../../package-file.ts";
import { joinSamples } from "../codecs/pcm.ts";

/** Each stream is a row. A round takes the next window of the rows that still have one, which are the first. */
interface Batch {
  sampleRate: number;
  /** How many rows each round has. */
  rounds: readonly number[];
  /** The windows with their context, round after round. */
  inputs: Float32Array;
  /** For each row, the LSTM's output and then its cell. */
  states: Float32Array;
}

const HALF_STATE = 128;
/** WebAssembly's hot code is compiled only after some runs, and callers should not wait for that. */
const WARMING_RUNS = isNative ? 1 : 300;

const session = await openSession(packageFile("assets/silero-vad.onnx"));

async function detect({ sampleRate, rounds, inputs, states }: Batch) {
  const width = inputs.length / rounds.reduce((sum, rows) => sum + rows, 0);
  const probabilities: number[] = [];
  for (const rows of rounds) {
    // The model wants every row's output, and then every row's cell.
    const halves = Array.from({ length: 2 * rows }, (_, at) => {
      const start = (2 * (at % rows) + Math.floor(at / rows)) * HALF_STATE;
      return states.subarray(start, start + HALF_STATE);
    });
    const from = probabilities.length * width;
    const { output, stateN } = await session.run({
      input: new Tensor(inputs.subarray(from, from + rows * width), [rows, width]),
      state: new Tensor(joinSamples(halves), [2, rows, HALF_STATE]),
      sr: new Tensor("int64", [sampleRate], []),
    });
    const next = stateN?.data as Float32Array;
    for (const [at, half] of halves.entries()) half.set(next.subarray(at * HALF_STATE, (at + 1) * HALF_STATE));
    for (const probability of output?.data ?? []) probabilities.push(Number(probability));
  }
  return { probabilities, states };
}

for (let run = 0; run < WARMING_RUNS; run++)
  await detect({ sampleRate: 8000, rounds: [1], inputs: new Float32Array(288), states: new Float32Array(256) });

const jobs = { detect, warmUp() {} };

export type VadJobs = typeof jobs;
export default jobs;
