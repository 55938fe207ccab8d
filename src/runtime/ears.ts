// The caller's audio: ticks of sound and silence go to the actor, and the stretches that it asks for are transcribed.
import { joinSamples } from "../audio/pcm.ts";
import { SoundTracker } from "../audio/sound-tracker.ts";
import type { CommandOf, EventOf } from "../call/events.ts";
import type { Recogniser, VoiceDetector, VoiceStream } from "./ports.ts";
import { causeOf, type Report, UNWANTED } from "./wiring.ts";

/** Longer than the longest turn. */
const KEPT_MS = 40_000;
/** A word's quiet end lies just past where its sound is judged to stop. */
const TAIL_MS = 100;
const NO_SAMPLES = new Float32Array();

export type TickEvent = EventOf<"caller.sound"> | EventOf<"caller.silence">;

interface Frame {
  samples: Float32Array;
  endMs: number;
  isVoice: boolean;
}

export class Ears {
  readonly #sampleRate: number;
  readonly #recogniser: Recogniser;
  readonly #detector: VoiceStream;
  readonly #frameMs: number;
  readonly #tracker: SoundTracker;
  readonly #report: Report;
  readonly #onTick: (tick: TickEvent) => void;
  #frames: Frame[] = [];
  #unweighed: Frame[] = [];
  #spare: Float32Array = NO_SAMPLES;
  /** One for each request, since an SDK may never take its listener off a signal. */
  readonly #transcriptions = new Set<AbortController>();
  #isClosed = false;
  /** The audio clock. */
  nowMs = 0;

  constructor(
    { detector, recogniser }: { detector: VoiceDetector; recogniser: Recogniser },
    sampleRate: number,
    report: Report,
    onTick: (tick: TickEvent) => void,
  ) {
    this.#sampleRate = sampleRate;
    this.#recogniser = recogniser;
    this.#detector = detector.open(sampleRate);
    this.#frameMs = (this.#detector.frameSamples * 1000) / sampleRate;
    this.#tracker = new SoundTracker(this.#frameMs);
    this.#report = report;
    this.#onTick = onTick;
  }

  hear(samples: Float32Array): void {
    const wasIdle = this.#unweighed.length === 0;
    const { frameSamples } = this.#detector;
    const all = this.#spare.length ? joinSamples([this.#spare, samples]) : samples;
    let start = 0;
    for (; start + frameSamples <= all.length; start += frameSamples) {
      this.nowMs += this.#frameMs;
      const frame = {
        samples: all.length === frameSamples ? all : all.slice(start, start + frameSamples),
        endMs: this.nowMs,
        isVoice: false,
      };
      this.#frames.push(frame);
      this.#unweighed.push(frame);
    }
    this.#spare = start < all.length ? all.subarray(start) : NO_SAMPLES;
    if (wasIdle) void this.#weigh();
  }

  async #weigh(): Promise<void> {
    // Without the detector the level alone still finds speech, so its failure need not end a call.
    const detect = (samples: Float32Array) => this.#detector.probability(samples).catch(() => 0);
    for (let frame = this.#unweighed[0]; frame && !this.#isClosed; frame = this.#unweighed[0]) {
      const { isSound, isVoice, sinceMs, atMs } = await this.#tracker.take(frame.samples, detect);
      frame.isVoice = isVoice;
      this.#unweighed.shift();
      while ((this.#frames[0]?.endMs ?? atMs) < atMs - KEPT_MS) this.#frames.shift();
      this.#onTick({ type: isSound ? "caller.sound" : "caller.silence", sinceMs, atMs });
    }
  }

  async transcribe({ fromMs, toMs, languages, expect, hints }: CommandOf<"transcript.request">): Promise<void> {
    const transcription = new AbortController();
    const { signal } = transcription;
    this.#transcriptions.add(transcription);
    const frames = this.#frames.filter(({ endMs }) => endMs > fromMs && endMs <= toMs + TAIL_MS);
    const voicedMs = frames.filter(({ isVoice }) => isVoice).length * this.#frameMs;
    const samples = joinSamples(frames.map((frame) => frame.samples));
    try {
      const request = { samples, sampleRate: this.#sampleRate, languages, expect, hints };
      const text = await this.#recogniser.transcribe(request, signal);
      if (!signal.aborted) this.#report({ type: "transcript.ready", toMs, text, voicedMs });
    } catch (error) {
      if (!signal.aborted) this.#report({ type: "transcript.failed", toMs, cause: causeOf(error) });
    }
    this.#transcriptions.delete(transcription);
  }

  abortTranscriptions(): void {
    for (const transcription of this.#transcriptions) transcription.abort(UNWANTED);
  }

  close(): void {
    this.#isClosed = true;
    this.abortTranscriptions();
    this.#detector.close();
    this.#frames = [];
    this.#unweighed = [];
  }
}
