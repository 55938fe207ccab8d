// Deepgram's Flux hears the whole line and finds the turns itself. Its eager end of turn gives a stretch's words, from
// which a reply is drafted, and its end of turn tells the statechart that it need wait no longer.
import { joinSamples } from "../../media/codecs/pcm.ts";
import type { RecogniserStream, Transcription } from "../../runtime/ports.ts";
import { type Endpoint, failure, ProviderRefusal } from "../http/endpoint.ts";
import { BadReply } from "../http/reply.ts";
import { ServiceSocket } from "../http/socket.ts";
import { encoded, type StreamOptions } from "./cloud-recogniser.ts";
import { type DeepgramWord, detailOf } from "./deepgram-words.ts";
import { keyTerms, type TermLimits } from "./key-terms.ts";
import { ANSWER_WAIT_MS } from "./live-stream.ts";

/** The lowest that it takes, since a draft is thrown away at no cost to the caller. */
const EAGER_THRESHOLD = "0.3";
/** The length that Deepgram recommends. */
const CHUNK_SECONDS = 0.08;
/** Once Flux has heard this much past a stretch, its words stand even if it thinks that more is coming. */
const SETTLING_SECONDS = 0.4;
/** A stretch ends a little after its last word, and a word's soft start lies before its stretch. */
const [TAIL_SECONDS, LEAD_IN_SECONDS] = [0.1, 0.5];

interface FluxService extends StreamOptions {
  /** As errors name it. */
  name: string;
  endpoint: Endpoint;
  headers: Record<string, string>;
  query: { model: string };
  termLimits: TermLimits;
}

interface Message {
  type: string;
  event: "Update" | "StartOfTurn" | "EagerEndOfTurn" | "TurnResumed" | "EndOfTurn";
  audio_window_end: number;
  words: (Omit<DeepgramWord, "start" | "end"> & Partial<DeepgramWord>)[];
  code?: string;
  description?: string;
}

/** In seconds of the connection's sound. */
interface EndedStretch {
  from: number;
  to: number;
  resolve(words: Transcription): void;
  reject(error: Error): void;
  deadline: NodeJS.Timeout;
}

export class FluxStream implements RecogniserStream {
  readonly #service: FluxService;
  #socket: ServiceSocket<Message> | undefined;
  #terms: string[] = [];
  #unsent: Float32Array[] = [];
  #seconds = 0;
  /** Where the open stretch begins. */
  #openFrom: number | undefined;
  #ended: EndedStretch[] = [];
  /** Those of finished turns that no stretch has taken yet, and those of the turn under way. */
  #words: { past: DeepgramWord[]; present: DeepgramWord[] } = { past: [], present: [] };
  #takenUntil = 0;
  #failure: Error | undefined;
  #isClosed = false;

  constructor(service: FluxService) {
    this.#service = service;
    this.#connect();
  }

  get partial(): string {
    return this.#openFrom === undefined ? "" : textOf(this.#wordsOf(this.#openFrom, Infinity));
  }

  get isDeaf(): boolean {
    return !this.#socket;
  }

  get hasTurnEnded(): boolean | undefined {
    return this.#socket && this.#words.present.length === 0;
  }

  setHints(hints: readonly string[]): void {
    this.#terms = keyTerms(hints, this.#service.termLimits);
    this.#socket?.send({ type: "Configure", keyterms: this.#terms });
  }

  send(samples: Float32Array): void {
    // Only a new stretch connects, so that a service that is down is not dialled in a loop.
    if (this.#openFrom === undefined && !this.#socket && !this.#isClosed) this.#connect();
    this.#openFrom ??= this.#seconds;
    this.sendPause(samples);
  }

  sendPause(samples: Float32Array): void {
    if (!this.#socket) return;
    const { sampleRate } = this.#service;
    this.#seconds += samples.length / sampleRate;
    this.#unsent.push(samples);
    if (this.#unsent.reduce((sum, { length }) => sum + length, 0) >= CHUNK_SECONDS * sampleRate)
      this.#socket.send(encoded(joinSamples(this.#unsent.splice(0)), sampleRate));
  }

  async finish(): Promise<Transcription> {
    const [from, to] = [this.#openFrom, this.#seconds];
    this.#openFrom = undefined;
    if (from === undefined) return "";
    if (!this.#socket) throw this.#failure;
    const deadline = setTimeout(
      () => this.#lose(new BadReply("the end of the sound was not answered")),
      ANSWER_WAIT_MS,
    );
    return new Promise((resolve, reject) => this.#ended.push({ from, to, resolve, reject, deadline }));
  }

  close(): void {
    this.#isClosed = true;
    this.#lose(new Error("the stream was closed"));
  }

  #connect(): void {
    const { endpoint, headers, query: given, languages } = this.#service;
    const query = new URLSearchParams({ ...given, eager_eot_threshold: EAGER_THRESHOLD });
    for (const term of this.#terms) query.append("keyterm", term);
    if (given.model.endsWith("-multi")) for (const language of languages) query.append("language_hint", language);
    [this.#unsent, this.#words] = [[], { past: [], present: [] }];
    [this.#seconds, this.#takenUntil] = [0, 0];
    this.#socket = new ServiceSocket<Message>({ url: `${endpoint.baseUrl}/v2/listen?${query}`, headers })
      .on("message", (message) => this.#take(message))
      .on("error", (error) => this.#lose(error));
  }

  #take({ type, event, audio_window_end: heard, words, code, description }: Message): void {
    if (type === "Error") throw new ProviderRefusal(undefined, code, description);
    if (type !== "TurnInfo") return;
    if (!Array.isArray(words)) throw new BadReply("the reply holds no transcript");
    const { past, present: known } = this.#words;
    // A word that comes without its times belongs to the stretch that is waiting for words, or else to the next.
    const waiting = this.#openFrom === undefined ? this.#ended.at(-1) : undefined;
    const latest = Math.min(heard, waiting?.to ?? heard) - TAIL_SECONDS / 2;
    const present = words.map((word, at) => ({ start: known[at]?.start ?? latest, end: heard, ...word }));
    this.#words = event === "EndOfTurn" ? { past: [...past, ...present], present: [] } : { past, present };

    const wait = event.endsWith("EndOfTurn") ? -TAIL_SECONDS : SETTLING_SECONDS;
    for (let stretch = this.#ended[0]; stretch && heard >= stretch.to + wait; stretch = this.#ended[0]) {
      const own = this.#wordsOf(stretch.from, stretch.to);
      clearTimeout(this.#ended.shift()?.deadline);
      stretch.resolve({ text: textOf(own), ...detailOf(own, stretch.from) });
      this.#takenUntil = stretch.to;
      this.#words.past = this.#words.past.filter(({ start }) => start >= stretch.to);
    }
  }

  #wordsOf(from: number, to: number): DeepgramWord[] {
    const earlierTo = this.#ended.findLast((stretch) => stretch.to <= from)?.to ?? this.#takenUntil;
    const earliest = Math.max(earlierTo, from - LEAD_IN_SECONDS);
    return [...this.#words.past, ...this.#words.present].filter(({ start }) => start >= earliest && start < to);
  }

  #lose(cause: unknown): void {
    this.#socket?.close();
    this.#socket = undefined;
    this.#failure = failure(this.#service.name, cause, this.#service.endpoint);
    for (const { reject, deadline } of this.#ended.splice(0)) {
      clearTimeout(deadline);
      reject(this.#failure);
    }
  }
}

const textOf = (words: readonly DeepgramWord[]) => words.map(({ word }) => word).join(" ");
