import type { RawData, WebSocket } from "ws";
import { decodeMulaw, encodeMulaw } from "../../audio/mulaw.ts";
import type { AudioLine, LineEvent, Log } from "../../runtime/ports.ts";
import { readFrame, STREAM_SAMPLE_RATE } from "./twilio-frames.ts";

const SAMPLES_PER_MS = STREAM_SAMPLE_RATE / 1000;
/** Timestamps that are off by less than a frame are jitter, not lost audio. */
const SHORTEST_GAP_MS = 20;

export interface StreamLimits {
  /** The most silence that stands in for one stretch of lost audio. */
  gapMs: number;
  /** A stream that sends nothing for this long is lost. */
  stallMs: number;
  /** How far the caller's audio may run ahead of the wall clock. */
  aheadMs: number;
  /** How much of our output may wait for a peer that is not reading. */
  unsentBytes: number;
}

interface StreamOptions {
  /** Open, and past its `start` frame. */
  socket: WebSocket;
  streamSid: string;
  limits: StreamLimits;
  log: Log;
}

/** One call's audio over Twilio's media-stream protocol. */
export class MediaStreamLine implements AudioLine {
  readonly kind = "audio";
  readonly sampleRate = STREAM_SAMPLE_RATE;
  /** For the log: the id of the call that it was put through to. */
  call: string | undefined;
  readonly #options: StreamOptions;
  readonly #socketClosed: Promise<unknown>;
  readonly #stall: NodeJS.Timeout;
  readonly #openedAtMs = performance.now();
  readonly #early: LineEvent[] = [];
  /**
   * The marks still to be played, by their name on the wire. That name is never used twice, because a mark that
   * `clear` sends back looks just like one that was played.
   */
  readonly #marks = new Map<string, string>();
  #marksSent = 0;
  #listener = (event: LineEvent): void => void this.#early.push(event);
  #nextTimestampMs = 0;
  #deliveredMs = 0;
  #faulted = false;
  #over = false;

  constructor(options: StreamOptions) {
    const { socket, limits } = options;
    this.#options = options;
    this.#stall = setTimeout(() => this.drop(`nothing arrived for ${limits.stallMs} ms`), limits.stallMs);
    this.#socketClosed = new Promise((resolve) => socket.once("close", resolve));
    socket.on("message", (data, isBinary) => this.#receive(data, isBinary));
    socket.once("close", () => this.#lose());
  }

  get isOver(): boolean {
    return this.#over;
  }

  /** A later listener takes the place of the one before. */
  listen(listener: (event: LineEvent) => void): void {
    // Queued events go first, even those that the listener causes while it hears them.
    for (const event of this.#early) this.#deliver(event, listener);
    this.#early.length = 0;
    this.#listener = listener;
  }

  play(samples: Float32Array): void {
    if (samples.length === 0) return;
    this.send("media", { payload: encodeMulaw(samples).toString("base64") });
  }

  mark(name: string): void {
    const wireName = String(++this.#marksSent);
    this.#marks.set(wireName, name);
    this.send("mark", { name: wireName });
  }

  clear(): void {
    this.#marks.clear();
    this.send("clear");
  }

  /** `endPhoneLeg` goes first, since Twilio takes a closed socket for a call that is to go on without us. */
  async hangUp(endPhoneLeg?: () => Promise<void>): Promise<void> {
    const wasOpen = this.#finish();
    await endPhoneLeg?.();
    if (wasOpen) this.#options.socket.close(1000);
    await this.#socketClosed;
  }

  /** Sends one frame. The studio knows two events more than Twilio does: `call` and `transcript`. */
  send(event: "media" | "mark" | "clear" | "call" | "transcript", body?: object): void {
    if (this.#over) return;
    const { socket, streamSid, limits } = this.#options;
    if (socket.bufferedAmount > limits.unsentBytes) this.drop("the far end has stopped reading");
    else socket.send(JSON.stringify({ event, streamSid, [event]: body }));
  }

  /** Gives up on the stream but leaves the phone leg alone, so that Twilio can apologise to the caller. */
  drop(reason: string): void {
    if (!this.#finish()) return;
    const { socket, streamSid, log } = this.#options;
    log.warn({ call: this.call, streamSid, reason }, "Dropped a media stream");
    socket.terminate();
    // The listener may be the very code that is sending, and must not be re-entered.
    queueMicrotask(() => this.#deliver({ type: "closed" }));
  }

  #receive(data: RawData, isBinary: boolean): void {
    if (this.#over) return;
    this.#stall.refresh();
    const frame = readFrame(data, isBinary);
    switch (frame.event) {
      case "media":
        this.#hear(frame.timestampMs, decodeMulaw(frame.mulaw));
        break;
      case "mark": {
        const name = this.#marks.get(frame.name);
        this.#marks.delete(frame.name);
        if (name !== undefined) this.#deliver({ type: "mark", name });
        break;
      }
      case "dtmf":
        this.#deliver({ type: "key", key: frame.digit });
        break;
      case "stop":
        this.#lose();
        break;
      case "malformed":
        if (!this.#faulted) this.#deliver({ type: "fault", reason: frame.reason });
        this.#faulted = true;
        break;
    }
  }

  #hear(timestampMs: number, samples: Float32Array): void {
    const { limits } = this.#options;
    const gapMs = timestampMs - this.#nextTimestampMs;
    if (gapMs >= SHORTEST_GAP_MS) {
      this.#deliverAudio(new Float32Array(Math.round(Math.min(gapMs, limits.gapMs) * SAMPLES_PER_MS)));
      this.#nextTimestampMs = timestampMs;
    }
    this.#deliverAudio(samples);
    this.#nextTimestampMs += samples.length / SAMPLES_PER_MS;
    if (this.#deliveredMs - (performance.now() - this.#openedAtMs) > limits.aheadMs) {
      this.drop("audio is arriving much faster than real time");
    }
  }

  #deliverAudio(samples: Float32Array): void {
    this.#deliveredMs += samples.length / SAMPLES_PER_MS;
    if (samples.length > 0 && !this.#over) this.#deliver({ type: "audio", samples });
  }

  #deliver(event: LineEvent, listener = this.#listener): void {
    try {
      listener(event);
    } catch (error) {
      const { streamSid, log } = this.#options;
      log.error({ call: this.call, streamSid, err: error }, "A call failed on a line event");
      this.drop("the call failed");
    }
  }

  #lose(): void {
    if (!this.#finish()) return;
    this.#options.socket.close(1000);
    this.#deliver({ type: "closed" });
  }

  /** True for whichever of the ways to end comes first. */
  #finish(): boolean {
    if (this.#over) return false;
    this.#over = true;
    clearTimeout(this.#stall);
    return true;
  }
}
