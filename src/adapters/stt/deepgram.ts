import { text as readText } from "node:stream/consumers";
import { isFlux } from "../../agent/config/service-models.ts";
import type { Service } from "../../agent/definition.ts";
import type { Recogniser } from "../../runtime/ports.ts";
import type { Env } from "../../support/env.ts";
import { endpointOf, failure, ProviderRefusal } from "../http/endpoint.ts";
import { BadReply, limited } from "../http/reply.ts";
import type { SocketAddress } from "../http/socket.ts";
import { warmFetch } from "../http/warm-fetch.ts";
import { encoded, isMulaw, MOST_REPLY_MIB, recordingOf, transcriptIn, WAV_FILE } from "./cloud-recogniser.ts";
import { FluxStream } from "./deepgram-flux.ts";
import { type DeepgramWord, detailOf } from "./deepgram-words.ts";
import { keyTerms } from "./key-terms.ts";
import { LiveStream, type Protocol } from "./live-stream.ts";

const NAME = "deepgram transcription";
const DEFAULT_MODEL = "nova-3";
/** Its times are rounded. */
const SLACK_SECONDS = 0.015;

interface Channel {
  alternatives?: { transcript?: string; words?: DeepgramWord[] }[];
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

export function deepgramRecogniser(service: Service, env: Env): Required<Recogniser> {
  const endpoint = endpointOf("deepgram", service, env);
  // Flux takes no recordings.
  const model = service.model && !isFlux(service.model) ? service.model : DEFAULT_MODEL;
  const headers = { authorization: `Token ${endpoint.apiKey ?? "none"}` };
  // Older models refuse key terms, and Nova-3 takes 500 tokens of them.
  const termLimits = { count: model.startsWith("nova-3") ? 100 : 0, bytes: 500 };
  const addressOf = (languages: readonly string[], terms: string[], more: Record<string, string> = {}) => {
    const language = languages.length === 1 ? String(languages[0]) : "multi";
    const query = new URLSearchParams({ model, language, punctuate: "true", ...more });
    for (const term of terms) query.append("keyterm", term);
    return { url: `${endpoint.baseUrl}/v1/listen?${query}`, headers };
  };
  return {
    // A whole recording goes by HTTP: a socket takes it no faster than speech, and may be what has just failed.
    async transcribe(request, signal) {
      if (!request.samples.length) return "";
      try {
        const { url } = addressOf(request.languages, keyTerms(request.hints, termLimits));
        const upload = { headers: { ...headers, "content-type": WAV_FILE.contentType }, body: recordingOf(request) };
        const response = await warmFetch(url, { method: "POST", ...upload, signal });
        const reply: Promise<Reply | null> = readText(limited(response.body, MOST_REPLY_MIB)).then(JSON.parse);
        if (response.ok) {
          const { transcript, words = [] } = (await reply)?.results?.channels?.[0]?.alternatives?.[0] ?? {};
          return { text: transcriptIn(transcript), ...detailOf(words) };
        }
        const refusal = await reply.catch(() => null);
        throw new ProviderRefusal(response.status, refusal?.err_code, refusal?.err_msg);
      } catch (error) {
        signal.throwIfAborted();
        throw failure(NAME, error, endpoint);
      }
    },
    stream({ sampleRate, languages }) {
      const format = { encoding: isMulaw(sampleRate) ? "mulaw" : "linear16", sample_rate: String(sampleRate) };
      if (service.model && isFlux(service.model)) {
        const query = { model: service.model, ...format };
        return new FluxStream({ name: NAME, endpoint, headers, query, sampleRate, languages, termLimits });
      }
      // The statechart finds the pauses.
      const options = { ...format, interim_results: "true", endpointing: "false" };
      const protocol = (terms: string[]) => protocolOf(addressOf(languages, terms, options), sampleRate);
      return new LiveStream({ name: NAME, endpoint, sampleRate, termLimits, protocol });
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
  let timed: DeepgramWord[] = [];
  let stretchSeconds = 0;
  return {
    address: { ...address, keepAlive: { type: "KeepAlive" } },
    sound: (samples) => encoded(samples, sampleRate),
    end(seconds) {
      sentSeconds += seconds;
      ends.push(sentSeconds);
      return [{ type: "Finalize" }];
    },
    read({ type, channel, start, duration, is_final: isFinal, from_finalize: isFlushed, description }) {
      if (type === "Error") throw new ProviderRefusal(undefined, undefined, description);
      const reach = start + duration;
      if (type !== "Results" || reach <= answeredSeconds + SLACK_SECONDS) return undefined;
      const words = `${settled} ${transcriptIn(channel?.alternatives?.[0]?.transcript)}`.trim();
      if (!isFinal) return { stretch, words, isWhole: false };
      [answeredSeconds, settled] = [reach, words];
      timed.push(...(channel?.alternatives?.[0]?.words ?? []));
      const [end] = ends;
      if (end === undefined || (!isFlushed && reach < end - SLACK_SECONDS)) return { stretch, words, isWhole: false };
      if (reach > end + SLACK_SECONDS) throw new BadReply("two stretches were heard as one");
      ends.shift();
      const detail = detailOf(timed, stretchSeconds);
      [answeredSeconds, stretchSeconds, settled, timed] = [end, end, "", []];
      return { stretch: stretch++, words, isWhole: true, detail };
    },
  };
}
