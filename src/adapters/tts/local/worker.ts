import { joinSamples } from "../../../audio/pcm.ts";
import { resample } from "../../../audio/resample.ts";
import { serveJobs } from "../../onnx/worker.ts";
import type { LocalVoice } from "./choice.ts";
import { phonemesOf, speakWithEspeak } from "./espeak.ts";
import { trimAndLevel } from "./level.ts";
import type { Piece } from "./pieces.ts";
import { speakWithPiper } from "./piper.ts";

const jobs = {
  async render({ voice, piece, sampleRate }: { voice: LocalVoice; piece: Piece; sampleRate: number }) {
    const pause = new Float32Array(Math.round((piece.pauseMs * sampleRate) / 1000));
    // Given no words, a model mumbles.
    if (!/[\p{L}\p{N}]/u.test(piece.text)) return pause;
    const speech = voice.piper
      ? await speakWithPiper(phonemesOf(piece.text, voice.espeakVoice), voice.piper)
      : speakWithEspeak(piece.text, voice.espeakVoice);
    return joinSamples([trimAndLevel(resample(speech.samples, speech.sampleRate, sampleRate), sampleRate), pause]);
  },
};

export type Jobs = typeof jobs;
serveJobs(jobs);
