import type { Agent, Service } from "../../agent/definition.ts";
import type { Recogniser } from "../../runtime/ports.ts";
import { endpointOf, Refusal } from "../http/endpoint.ts";
import { BadReply } from "../http/reply.ts";
import type { SocketAddress } from "../http/socket.ts";
import { byUpload, encoded, isMulaw, recordingOf, transcriptIn } from "./cloud-recogniser.ts";
import { LiveStream, type Protocol } from "./live-stream.ts";

const NAME = "deepgram transcription";
const DEFAULT_MODEL = "nova-3";
/** Its times are rounded. */
const SLACK_SECONDS = 0.015;

interface Channel {
  alternatives?: { transcript?: string }[];
}

interface Reply {
  results?: { channels?: Channel[] };
  err_code?: string;
  err_msg?: string;
}

interface Message {
  type: string;
  channel?: Channel;
  /** In seconds of the connection's sound. */
  start: number;
  duration: number;
  is_final?: boolean;
  from_finalize?: boolean;
  description?: string;
}

export function deepgramRecogniser(service: Service, env: Agent["env"]): Required<Recogniser> {
  const endpoint = endpointOf("deepgram", service, env);
  const model = service.model ?? DEFAULT_MODEL;
  const addressOf = (languages: readonly string[], more: Record<string, string> = {}) => {
    const language = languages.length === 1 ? String(languages[0]) : "multi";
    return {
      url: `${endpoint.baseUrl}/v1/listen?${new URLSearchParams({ model, language, punctuate: "true", ...more })}`,
      headers: { authorization: `Token ${endpoint.apiKey ?? "none"}` },
    };
  };
  return {
    transcribe: byUpload<Reply>(NAME, endpoint, {
      request: (request) => ({ ...addressOf(request.languages), body: recordingOf(request) }),
      transcript: (reply) => reply?.results?.channels?.[0]?.alternatives?.[0]?.transcript,
      refusal: (status, reply) => new Refusal(status, reply?.err_code, reply?.err_msg),
    }),
    stream({ sampleRate, languages }) {
      const address = addressOf(languages, {
        encoding: isMulaw(sampleRate) ? "mulaw" : "linear16",
        sample_rate: String(sampleRate),
        interim_results: "true",
        // The statechart finds the pauses.
        endpointing: "false",
      });
      return new LiveStream({ name: NAME, endpoint, sampleRate, protocol: () => protocolOf(address, sampleRate) });
    },
  };
}

/** A reply to `Finalize` is not promised, so results are matched to stretches by their times. */
function protocolOf(address: SocketAddress, sampleRate: number): Protocol<Message> {
  /** Where each stretch ends that is not yet answered. */
  const ends: number[] = [];
  let sentSeconds = 0;
  let answeredSeconds = 0;
  let stretch = 0;
  let settled = "";
  return {
    address: { ...address, keepAlive: { type: "KeepAlive" } },
    sound: (samples) => encoded(samples, sampleRate),
    end(seconds) {
      sentSeconds += seconds;
      ends.push(sentSeconds);
      return [{ type: "Finalize" }];
    },
    read({ type, channel, start, duration, is_final: isFinal, from_finalize: isFlushed, description }) {
      if (type === "Error") throw new Refusal(undefined, undefined, description);
      const reach = start + duration;
      if (type !== "Results" || reach <= answeredSeconds + SLACK_SECONDS) return undefined;
      const words = `${settled} ${transcriptIn(channel?.alternatives?.[0]?.transcript)}`.trim();
      if (!isFinal) return { stretch, words, isWhole: false };
      settled = words;
      const [end] = ends;
      if (end === undefined || (!isFlushed && reach < end - SLACK_SECONDS)) return { stretch, words, isWhole: false };
      if (reach > end + SLACK_SECONDS) throw new BadReply("two stretches were heard as one");
      ends.shift();
      [answeredSeconds, settled] = [end, ""];
      return { stretch: stretch++, words, isWhole: true };
    },
  };
}
