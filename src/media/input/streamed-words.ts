// Sends the caller's sound to a streaming STT engine as it comes, so that the words are at hand when the chart asks.

import type { RecogniserStream } from "../../runtime/ports.ts";
import type { SoundRun } from "../vad/sound-tracker.ts";
import { type HeardWords, heardFrom, joinHeard } from "./heard-words.ts";

/** A VAD fires late, so a stretch starts this much before it did. */
const LEAD_IN_MS = 300;
/** A shorter pause may be inside a word, so the stretch before it is sent again with what follows. */
const LEAST_BREAK_MS = 300;
/** Which bounds how often the same sound is paid for. */
const LONGEST_RESENT_MS = 3000;
/** How long a question about sound that goes on waits for new words. */
const PARTIAL_WAIT_MS = 200;
/** An engine gives no interim words for so short a sound, so it is ended to get them, and then sent again. */
const LONGEST_PROBE_MS = 600;
/** A stretch that nobody has asked about is ended after this much silence, or this much sound. */
const LONGEST_SILENCE_MS = 1000;
const LONGEST_STRETCH_MS = 30_000;

type Tick = Pick<SoundRun, "isSound" | "sinceMs" | "atMs">;

interface Stretch {
  /** Where its sound begins and ends. */
  sinceMs: number;
  untilMs: number;
  /** Where its audio begins. */
  fromMs: number;
}

export class StreamedWords {
  readonly #stream: RecogniserStream;
  readonly #frameMs: number;
  #finished: (Stretch & { words: Promise<HeardWords> })[] = [];
  #open: Stretch | undefined;
  #tick: Tick = { isSound: false, sinceMs: 0, atMs: 0 };
  #lastPartial = "";
  #waiting: { untilMs: number; resolve(partial: HeardWords): void }[] = [];

  constructor(stream: RecogniserStream, frameMs: number) {
    this.#stream = stream;
    this.#frameMs = frameMs;
  }

  /** `frames` are the latest, and end with a new one. */
  take(frames: readonly SoundRun[]): void {
    const latest = frames.at(-1);
    if (!latest) return;
    this.#tick = latest;
    const { isSound, sinceMs, atMs } = latest;
    if (this.#open) this.#stream.send(latest.samples);
    else if (!isSound) return this.#stream.sendPause?.(latest.samples);
    else {
      this.#open = this.#begin(sinceMs);
      for (const frame of frames) if (frame.atMs > this.#open.fromMs) this.#stream.send(frame.samples);
    }
    if (isSound) this.#open.untilMs = atMs;
    this.#answerWaiting(!isSound);
    if (atMs - this.#open.untilMs >= LONGEST_SILENCE_MS || atMs - this.#open.sinceMs >= LONGEST_STRETCH_MS)
      this.#finish();
  }

  /** Whole words in a pause, partial ones in mid-sound. Undefined if `fromMs` is inside a stretch, or one is unheard. */
  wordsSince(fromMs: number): Promise<HeardWords> | undefined {
    const isShort = this.#open && !this.#stream.sendPause && this.#tick.atMs - this.#open.sinceMs <= LONGEST_PROBE_MS;
    if (!this.#tick.isSound || (isShort && !this.#stream.partial && !this.#stream.isDeaf)) this.#finish();
    const finished = this.#finished.filter(({ untilMs }) => untilMs > fromMs);
    const first = finished[0] ?? this.#open;
    if (!first || first.sinceMs < fromMs || (this.#open && this.#stream.isDeaf)) return undefined;
    const untilMs = this.#tick.atMs + PARTIAL_WAIT_MS;
    const partial = this.#open ? [new Promise<HeardWords>((resolve) => this.#waiting.push({ untilMs, resolve }))] : [];
    return Promise.all([...finished.map(({ words }) => words), ...partial]).then(joinHeard);
  }

  noteEnd(): void {
    this.#finish();
  }

  close(): void {
    this.#answerWaiting(true);
    this.#stream.close();
  }

  #begin(sinceMs: number): Stretch {
    // An engine that hears the pauses has had all but this frame.
    const hearsAll = this.#stream.sendPause !== undefined;
    const last = this.#finished.at(-1);
    const goesOn =
      !hearsAll && last && sinceMs - last.untilMs < LEAST_BREAK_MS && sinceMs - last.sinceMs <= LONGEST_RESENT_MS;
    if (goesOn) this.#finished.pop();
    const earlierEndMs = this.#finished.at(-1)?.untilMs ?? 0;
    this.#finished = this.#finished.filter(({ untilMs }) => sinceMs - untilMs <= LONGEST_STRETCH_MS);
    this.#lastPartial = "";
    const beganMs = goesOn ? last.sinceMs : Math.max(sinceMs, earlierEndMs);
    const fromMs = hearsAll ? this.#tick.atMs - this.#frameMs : Math.max(earlierEndMs, beganMs - LEAD_IN_MS);
    return { sinceMs: beganMs, untilMs: sinceMs, fromMs };
  }

  #finish(): void {
    if (!this.#open) return;
    this.#answerWaiting(true);
    const { fromMs } = this.#open;
    const words = this.#stream.finish().then((transcription) => heardFrom(transcription, fromMs));
    words.catch(() => {}); // Whoever asks for them learns of the failure.
    this.#finished.push({ ...this.#open, words });
    this.#open = undefined;
  }

  #answerWaiting(isOver: boolean): void {
    if (!this.#waiting.length) return;
    const { partial } = this.#stream;
    const isDue = ({ untilMs }: { untilMs: number }) =>
      isOver || partial !== this.#lastPartial || this.#tick.atMs >= untilMs;
    for (const { resolve } of this.#waiting.filter(isDue)) resolve({ text: partial });
    this.#waiting = this.#waiting.filter((each) => !isDue(each));
    this.#lastPartial = partial;
  }
}
