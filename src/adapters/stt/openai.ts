import FormData from "form-data";
import { isLiveTranscriber } from "../../agent/config/service-models.ts";
import type { Service } from "../../agent/definition.ts";
import type { Recogniser, TranscriptionRequest } from "../../runtime/ports.ts";
import type { Env } from "../../support/env.ts";
import { endpointOf } from "../http/endpoint.ts";
import { openaiClient, openaiFailure } from "../http/openai-client.ts";
import { DEFAULT_MODELS } from "../http/openai-models.ts";
import { recordingOf, transcriptIn, WAV_FILE } from "./cloud-recogniser.ts";
import { keyTerms } from "./key-terms.ts";
import { KEYWORD_LIMITS, openaiStream } from "./openai-live.ts";

export function openaiRecogniser(service: Service, env: Env): Recogniser {
  const endpoint = endpointOf("openai", service, env);
  const client = openaiClient(endpoint);
  const isLive = isLiveTranscriber(service.model);
  // A live model takes no recordings.
  const model = isLive ? DEFAULT_MODELS.stt : (service.model ?? DEFAULT_MODELS.stt);
  return {
    stream: isLive ? (options) => openaiStream(endpoint, service, options) : undefined,
    async transcribe(request, signal) {
      if (!request.samples.length) return "";
      try {
        const upload = { ...uploadOf(model, request), signal };
        const reply = await client.post<{ text?: unknown } | undefined>("/audio/transcriptions", upload);
        return transcriptIn(reply?.text);
      } catch (error) {
        signal.throwIfAborted();
        throw openaiFailure("transcription", error, endpoint);
      }
    },
  };
}

/** The SDK would send a `File`, which Node reads back through web streams at many times the cost. */
function uploadOf(model: string, request: TranscriptionRequest) {
  const { languages, hints } = request;
  const form = new FormData();
  form.append("model", model);
  // Other models take one language or detect it. They get no prompt, which Whisper repeats when it hears noise.
  if (model.startsWith("gpt-transcribe")) {
    for (const language of languages) form.append("languages[]", language);
    for (const keyword of keyTerms(hints, KEYWORD_LIMITS)) form.append("keywords[]", keyword);
  } else if (languages.length === 1) form.append("language", languages[0]);
  form.append("file", recordingOf(request), WAV_FILE);
  return { headers: form.getHeaders(), body: form.getBuffer() };
}
