import { workerData } from "node:worker_threads";
import { env } from "onnxruntime-web";
import type { TranscriptionRequest } from "../../../runtime/ports.ts";
import { type JobSignal, serveJobs } from "../../onnx/worker.ts";
import { loadWhisper } from "./model.ts";
import { sampleRate } from "./spectrogram.ts";
import { transcribe } from "./transcribe.ts";

env.wasm.numThreads = 1;

const whisper = await loadWhisper(workerData);

const jobs = {
  /** Refuses a language that the model lacks, and runs every graph so that no caller waits for the compiler. */
  async warmUp(languages: readonly string[], signal: JobSignal) {
    const { encode, decode, vocabulary } = whisper;
    const tokens = [vocabulary.start, ...languages.map((language) => vocabulary.instruction(language))];
    const cursor = await decode(await encode(new Float32Array(sampleRate), signal), signal)(tokens);
    await cursor.read(vocabulary.task);
  },
  transcribe: (request: TranscriptionRequest, signal: JobSignal) => transcribe(whisper, request, signal),
};

export type WhisperJobs = typeof jobs;
serveJobs(jobs);
