import { resample } from "../../../audio/resample.ts";
import type { TranscriptionRequest } from "../../../runtime/ports.ts";
import type { JobSignal } from "../../onnx/worker.ts";
import { cutAtPauses, levelled } from "./audio.ts";
import type { Whisper } from "./model.ts";
import { readGreedily } from "./search.ts";
import { sampleRate } from "./spectrogram.ts";

export async function transcribe(whisper: Whisper, request: TranscriptionRequest, signal: JobSignal): Promise<string> {
  const texts: string[] = [];
  for (const piece of cutAtPauses(resample(request.samples, request.sampleRate, sampleRate))) {
    const samples = levelled(piece);
    if (samples) texts.push(await transcribePiece(whisper, samples, request, signal));
  }
  return texts.filter(Boolean).join(" ");
}

async function transcribePiece(
  { encode, decode, vocabulary }: Whisper,
  samples: Float32Array,
  request: TranscriptionRequest,
  signal: JobSignal,
): Promise<string> {
  const read = decode(await encode(samples, signal), signal);
  const { next } = await read([vocabulary.start]);
  if (Math.exp(next[vocabulary.noSpeech] ?? 0) > 0.6) return "";
  const scores = request.languages.map((code, index) => (next[vocabulary.instruction(code)] ?? 0) + (index ? 0 : 4));
  const language = request.languages[scores.indexOf(Math.max(...scores))] ?? "en";
  const prompt = request.hints.length
    ? [vocabulary.startOfPrompt, ...vocabulary.encode(`${request.hints.join(", ")}.`).slice(0, 40)]
    : [];
  const cursor = await read([...prompt, vocabulary.start, vocabulary.instruction(language), ...vocabulary.task]);
  const { tokens } = await readGreedily(cursor, vocabulary, 10 + (10 * samples.length) / sampleRate);
  return vocabulary.decode(tokens);
}
