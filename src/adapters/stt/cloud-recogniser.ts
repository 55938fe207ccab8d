// What the cloud STT engines share.
import { encodeMulaw } from "../../media/codecs/mulaw.ts";
import { encodePcm16, joinSamples } from "../../media/codecs/pcm.ts";
import { writeWav } from "../../media/codecs/wav.ts";
import type { TranscriptionRequest } from "../../runtime/ports.ts";
import { BadReply } from "../http/reply.ts";

/** Services refuse audio under 0.1 s, so a shorter sound is padded with silence. */
export const SHORTEST_SECONDS = 0.15;
export const MOST_REPLY_MIB = 1;

export type StreamOptions = Pick<TranscriptionRequest, "sampleRate" | "languages">;

export function silence(seconds: number, sampleRate: number): Float32Array {
  return new Float32Array(Math.max(0, Math.round(seconds * sampleRate)));
}

export const WAV_FILE = { filename: "turn.wav", contentType: "audio/wav" };

export function recordingOf({ samples, sampleRate }: TranscriptionRequest): Buffer {
  const padding = silence(SHORTEST_SECONDS - samples.length / sampleRate, sampleRate);
  return writeWav(padding.length ? joinSamples([samples, padding]) : samples, sampleRate);
}

/** A phone's sound came as mu-law, so that loses nothing. */
export const isMulaw = (sampleRate: number) => sampleRate === 8000;

export function encoded(samples: Float32Array, sampleRate: number): Buffer {
  return isMulaw(sampleRate) ? encodeMulaw(samples) : Buffer.from(encodePcm16(samples).buffer);
}

export function transcriptIn(field: unknown): string {
  if (typeof field !== "string") throw new BadReply("the reply holds no transcript");
  return field.trim();
}
