// What the cloud recognisers share.
import { text as readText } from "node:stream/consumers";
import type { RequestInit } from "undici";
import { encodeMulaw } from "../../audio/mulaw.ts";
import { encodePcm16, joinSamples } from "../../audio/pcm.ts";
import { writeWav } from "../../audio/wav.ts";
import type { Recogniser, TranscriptionRequest } from "../../runtime/ports.ts";
import { warmFetch } from "../http/connections.ts";
import { type Endpoint, failure, type Refusal } from "../http/endpoint.ts";
import { BadReply, limited } from "../http/reply.ts";

/** Services refuse audio under 0.1 s, so a shorter sound is padded with silence. */
export const SHORTEST_SECONDS = 0.15;
const MOST_REPLY_MIB = 1;

export type StreamOptions = Pick<TranscriptionRequest, "sampleRate" | "languages">;

export function silence(seconds: number, sampleRate: number): Float32Array {
  return new Float32Array(Math.max(0, Math.round(seconds * sampleRate)));
}

export function recordingOf({ samples, sampleRate }: TranscriptionRequest): File {
  const padding = silence(SHORTEST_SECONDS - samples.length / sampleRate, sampleRate);
  return new File([writeWav(joinSamples([samples, padding]), sampleRate)], "turn.wav", { type: "audio/wav" });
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

interface Upload<Reply> {
  request(request: TranscriptionRequest): RequestInit & { url: string };
  transcript(reply: Reply | null): unknown;
  refusal(status: number, reply: Reply | null): Refusal;
}

/** A whole recording goes by HTTP: a socket takes it no faster than speech, and may be what has just failed. */
export function byUpload<Reply>(name: string, endpoint: Endpoint, upload: Upload<Reply>): Recogniser["transcribe"] {
  return async (request, signal) => {
    if (!request.samples.length) return "";
    try {
      const { url, ...init } = upload.request(request);
      const response = await warmFetch(url, { ...init, method: "POST", signal });
      const reply = readText(limited(response.body, MOST_REPLY_MIB)).then(JSON.parse);
      if (!response.ok) throw upload.refusal(response.status, await reply.catch(() => null));
      return transcriptIn(upload.transcript(await reply));
    } catch (error) {
      signal.throwIfAborted();
      throw failure(name, error, endpoint);
    }
  };
}
