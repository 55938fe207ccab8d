import type { Agent, Service } from "../../agent/definition.ts";
import { joinSamples } from "../../audio/pcm.ts";
import { writeWav } from "../../audio/wav.ts";
import type { Recogniser, TranscriptionRequest } from "../../runtime/ports.ts";
import { endpointOf } from "../http/endpoint.ts";
import { openaiClient, openaiFailure } from "../http/openai-client.ts";
import { DEFAULT_MODELS } from "../http/openai-models.ts";
import { BadReply } from "../http/reply.ts";

/** The service refuses audio under 0.1 s, so a shorter sound is padded with silence. */
const SHORTEST_SECONDS = 0.15;
const MOST_KEYWORDS = 50;

export function openaiRecogniser(service: Service, env: Agent["env"]): Recogniser {
  const endpoint = endpointOf("openai", service, env);
  const client = openaiClient(endpoint);
  const model = service.model ?? DEFAULT_MODELS.stt;
  return {
    async transcribe(request, signal) {
      if (!request.samples.length) return "";
      try {
        const body = { model, file: recordingOf(request), ...guidance(model, request) };
        const reply = await client.audio.transcriptions.create(body, { signal });
        if (typeof reply?.text !== "string") throw new BadReply("the reply holds no transcript");
        return reply.text.trim();
      } catch (error) {
        signal.throwIfAborted();
        throw openaiFailure("transcription", error, endpoint);
      }
    },
  };
}

function recordingOf({ samples, sampleRate }: TranscriptionRequest): File {
  const padding = new Float32Array(Math.max(0, Math.ceil(SHORTEST_SECONDS * sampleRate) - samples.length));
  return new File([writeWav(joinSamples([samples, padding]), sampleRate)], "turn.wav", { type: "audio/wav" });
}

function guidance(model: string, { languages, hints }: TranscriptionRequest) {
  // Other models take one language or detect it. They get no prompt, which Whisper repeats when it hears noise.
  if (!model.startsWith("gpt-transcribe")) return languages.length === 1 ? { language: languages[0] } : {};
  // An angle bracket or a line break in a keyword fails the whole request.
  const keywords = new Set(hints.map((hint) => hint.replace(/[<>\s]+/g, " ").trim()).filter(Boolean));
  return { languages, keywords: [...keywords].slice(0, MOST_KEYWORDS) };
}
