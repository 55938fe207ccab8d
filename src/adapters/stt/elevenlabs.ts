import { type AudioFormat, CommitStrategy } from "@elevenlabs/elevenlabs-js";
import type { Service } from "../../agent/definition.ts";
import type { Recogniser } from "../../runtime/ports.ts";
import type { Env } from "../../support/env.ts";
import { elevenlabsClient, elevenlabsFailure, scribeSocket } from "../http/elevenlabs-client.ts";
import { endpointOf, ProviderRefusal } from "../http/endpoint.ts";
import type { SocketAddress } from "../http/socket.ts";
import { encoded, isMulaw, MOST_REPLY_MIB, recordingOf, silence, transcriptIn, WAV_FILE } from "./cloud-recogniser.ts";
import { keyTerms } from "./key-terms.ts";
import { LiveStream, type Protocol } from "./live-stream.ts";

const NAME = "elevenlabs transcription";
const DEFAULT_MODEL = "scribe_v2_realtime";
/** A commit of under 0.3 s is throttled. */
const SHORTEST_COMMIT_SECONDS = 0.35;
/** It begins to transcribe only after this much sound, and a first answer is often shorter. */
const WARM_UP_SECONDS = 2;
const KEEP_ALIVE_SECONDS = 0.1;
/** A recording with over 100 terms is billed as 20 s at least. */
const RECORDING_TERMS = { count: 100, characters: 49, words: 5 };
const STREAM_TERMS = { count: 50, characters: 20, words: 5 };

interface Message {
  message_type: string;
  text?: string;
  error?: string;
}

export function elevenlabsRecogniser(service: Service, env: Env): Required<Recogniser> {
  const endpoint = endpointOf("elevenlabs", service, env);
  const model = service.model ?? DEFAULT_MODEL;
  return {
    async transcribe(request, signal) {
      const { samples, languages, hints } = request;
      if (!samples.length) return "";
      try {
        const reply = await elevenlabsClient(endpoint, MOST_REPLY_MIB, signal).speechToText.convert({
          file: { data: recordingOf(request), ...WAV_FILE },
          modelId: model.replace(/_realtime$/, ""),
          tagAudioEvents: false,
          // A recording takes one language, or has it detected.
          languageCode: languages.length === 1 ? languages[0] : undefined,
          keyterms: keyTerms(hints, RECORDING_TERMS),
        });
        return transcriptIn(reply.text);
      } catch (error) {
        signal.throwIfAborted();
        throw elevenlabsFailure("transcription", error, endpoint);
      }
    },
    stream({ sampleRate, languages: [languageCode, ...secondaryLanguages] }) {
      const audioFormat = `${isMulaw(sampleRate) ? "ulaw" : "pcm"}_${sampleRate}` as AudioFormat;
      const commitStrategy = CommitStrategy.MANUAL;
      const options = { modelId: model, audioFormat, sampleRate, commitStrategy, languageCode, secondaryLanguages };
      const protocol = (keyterms: string[]) =>
        protocolOf({ open: () => scribeSocket(endpoint, { ...options, keyterms }) }, sampleRate);
      return new LiveStream({ name: NAME, endpoint, sampleRate, termLimits: STREAM_TERMS, protocol });
    },
  };
}

function protocolOf(address: SocketAddress, sampleRate: number): Protocol<Message> {
  let ended = 0;
  let stretch = 0;
  /** The service also commits by itself, when much sound has gathered. */
  let settled = "";
  let lastCommitted: string | undefined;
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
      if (error !== undefined) throw new ProviderRefusal(type === "auth_error" ? 401 : undefined, type, error);
      if (type !== "partial_transcript" && type !== "committed_transcript") return undefined;
      const words = `${settled} ${transcriptIn(text)}`.trim();
      if (type === "partial_transcript") return { stretch, words, isWhole: false };
      const isWhole = stretch < ended;
      // A transcript has no id, so one that nobody asked for and that is like the last has been delivered twice.
      if (!isWhole && text === lastCommitted) return undefined;
      lastCommitted = text;
      settled = isWhole ? "" : words;
      return { stretch: isWhole ? stretch++ : stretch, words, isWhole };
    },
  };
}
