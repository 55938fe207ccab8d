import { FormData } from "undici";
import type { Agent, Service } from "../../agent/definition.ts";
import type { Recogniser } from "../../runtime/ports.ts";
import { type ElevenLabsDetail, elevenlabsRefusal } from "../http/elevenlabs-refusal.ts";
import { endpointOf, Refusal } from "../http/endpoint.ts";
import type { SocketAddress } from "../http/socket.ts";
import { byUpload, encoded, isMulaw, recordingOf, silence, transcriptIn } from "./cloud-recogniser.ts";
import { LiveStream, type Protocol } from "./live-stream.ts";

const NAME = "elevenlabs transcription";
const DEFAULT_MODEL = "scribe_v2_realtime";
/** A commit of under 0.3 s is throttled. */
const SHORTEST_COMMIT_SECONDS = 0.35;
/** It begins to transcribe only after this much sound, and a first answer is often shorter. */
const WARM_UP_SECONDS = 2;
const KEEP_ALIVE_SECONDS = 0.1;

interface Message {
  message_type: string;
  text?: string;
  error?: string;
}

export function elevenlabsRecogniser(service: Service, env: Agent["env"]): Required<Recogniser> {
  const endpoint = endpointOf("elevenlabs", service, env);
  const model = service.model ?? DEFAULT_MODEL;
  const url = `${endpoint.baseUrl}/v1/speech-to-text`;
  const headers = { "xi-api-key": endpoint.apiKey ?? "" };
  return {
    transcribe: byUpload<{ text?: string; detail?: ElevenLabsDetail }>(NAME, endpoint, {
      request(request) {
        const fields = { model_id: model.replace(/_realtime$/, ""), tag_audio_events: "false" };
        const body = new FormData();
        for (const [name, value] of Object.entries({ ...fields, ...languageOf(request.languages) }))
          body.set(name, value);
        body.set("file", recordingOf(request));
        return { url, headers, body };
      },
      transcript: (reply) => reply?.text,
      refusal: (status, reply) => elevenlabsRefusal(status, reply?.detail),
    }),
    stream({ sampleRate, languages }) {
      const query = new URLSearchParams({
        model_id: model,
        audio_format: `${isMulaw(sampleRate) ? "ulaw" : "pcm"}_${sampleRate}`,
        commit_strategy: "manual",
        ...languageOf(languages),
      });
      const address = { url: `${url}/realtime?${query}`, headers };
      return new LiveStream({ name: NAME, endpoint, sampleRate, protocol: () => protocolOf(address, sampleRate) });
    },
  };
}

/** It takes one language, or detects it. */
function languageOf(languages: readonly string[]): Record<string, string> {
  return languages.length === 1 ? { language_code: String(languages[0]) } : {};
}

function protocolOf(address: SocketAddress, sampleRate: number): Protocol<Message> {
  let ended = 0;
  let stretch = 0;
  /** The service also commits by itself, when much sound has gathered. */
  let settled = "";
  const chunk = (samples: Float32Array, commit = false) => ({
    message_type: "input_audio_chunk",
    audio_base_64: encoded(samples, sampleRate).toString("base64"),
    sample_rate: sampleRate,
    commit,
  });
  return {
    // Only sound counts as activity.
    address: { ...address, keepAlive: chunk(silence(KEEP_ALIVE_SECONDS, sampleRate)) },
    opening: chunk(silence(WARM_UP_SECONDS, sampleRate)),
    sound: chunk,
    end(seconds) {
      ended++;
      return [chunk(silence(SHORTEST_COMMIT_SECONDS - seconds, sampleRate), true)];
    },
    read({ message_type: type, text, error }) {
      if (error !== undefined) throw new Refusal(type === "auth_error" ? 401 : undefined, type, error);
      if (type !== "partial_transcript" && type !== "committed_transcript") return undefined;
      const words = `${settled} ${transcriptIn(text)}`.trim();
      if (type === "partial_transcript") return { stretch, words, isWhole: false };
      const isWhole = stretch < ended;
      settled = isWhole ? "" : words;
      return { stretch: isWhole ? stretch++ : stretch, words, isWhole };
    },
  };
}
