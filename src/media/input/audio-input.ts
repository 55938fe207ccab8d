// The caller's audio: ticks of sound and silence go to the actor, and the stretches that it asks for are transcribed.
import { isDeepStrictEqual } from "node:util";
import type { CommandOf, TickEvent } from "../../call/events.ts";
import { hintsFor } from "../../language/index.ts";
import type { Expectation } from "../../language/types.ts";
import type { Recogniser, RecogniserStream, Report, VoiceDetector, VoiceStream } from "../../runtime/ports.ts";
import { causeOf, UNWANTED } from "../../support/errors.ts";
import { joinSamples } from "../codecs/pcm.ts";
import { type SoundRun, SoundTracker } from "../vad/sound-tracker.ts";
import { Excerpt } from "./excerpt.ts";
import { heardFrom } from "./heard-words.ts";
import { StreamedWords } from "./streamed-words.ts";

/** Longer than the longest turn. */
const KEPT_MS = 40_000;
/** A word's quiet end lies just past where its sound is judged to stop. */
const TAIL_MS = 100;
const NO_SAMPLES = new Float32Array();

export class AudioInput {
  readonly #sampleRate: number;
  readonly #recogniser: Recogniser;
  readonly #stream: RecogniserStream | undefined;
  readonly #streamed: StreamedWords | undefined;
  readonly #detector: VoiceStream;
  readonly #frameMs: number;
  readonly #tracker: SoundTracker;
  readonly #report: Report;
  readonly #onTick: (tick: TickEvent) => void;
  #warnOnce: ((message: string) => void) | undefined;
  #frames: SoundRun[] = [];
  #spare: Float32Array = NO_SAMPLES;
  /** One for each request, since an SDK may never take its listener off a signal. */
  readonly #transcriptions = new Set<AbortController>();
  #expectation: Expectation | undefined;
  #hints: readonly string[] = [];
  #isClosed = false;
  /** The audio clock. */
  nowMs = 0;

  constructor(
    { detector, recogniser }: { detector: VoiceDetector; recogniser: Recogniser },
    { sampleRate, languages }: { sampleRate: number; languages: readonly string[] },
    report: Report,
    onTick: (tick: TickEvent) => void,
    warn?: (message: string) => void,
  ) {
    this.#sampleRate = sampleRate;
    this.#recogniser = recogniser;
    const stream = recogniser.stream?.({ sampleRate, languages });
    this.#stream = stream;
    this.#detector = detector.open(sampleRate);
    this.#frameMs = (this.#detector.frameSamples * 1000) / sampleRate;
    this.#streamed = stream && new StreamedWords(stream, this.#frameMs);
    // Without the VAD the level alone still finds speech, so its failure need not end a call.
    const detect = (frame: Float32Array) => this.#detector.probability(frame).catch(() => 0);
    this.#tracker = new SoundTracker(this.#frameMs, detect, (run) => this.#takeRun(run));
    this.#report = report;
    this.#onTick = onTick;
    this.#warnOnce = warn;
  }

  hear(samples: Float32Array): void {
    const frames: Float32Array[] = [];
    const { frameSamples } = this.#detector;
    const all = this.#spare.length ? joinSamples([this.#spare, samples]) : samples;
    let start = 0;
    for (; start + frameSamples <= all.length; start += frameSamples) {
      this.nowMs += this.#frameMs;
      frames.push(all.length === frameSamples ? all : all.slice(start, start + frameSamples));
    }
    this.#spare = start < all.length ? all.subarray(start) : NO_SAMPLES;
    this.#tracker.take(frames);
  }

  /** A stream hears an answer before its words are asked for, so it is told beforehand what is likely. */
  expect(expectation: Expectation, language: string): void {
    if (!this.#stream?.setHints || expectation === this.#expectation) return;
    this.#expectation = expectation;
    const hints = hintsFor(expectation, language);
    if (!isDeepStrictEqual(hints, this.#hints)) this.#stream.setHints(hints);
    this.#hints = hints;
  }

  setGate(levelDb: number | null): void {
    this.#tracker.gateDb = levelDb ?? -Infinity;
  }

  #takeRun(run: SoundRun): void {
    if (this.#isClosed) return;
    const { isSound, mayBeOnset, sinceMs, atMs } = run;
    this.#frames.push(run);
    while ((this.#frames[0]?.atMs ?? atMs) < atMs - KEPT_MS) this.#frames.shift();
    this.#streamed?.take(this.#frames);
    if (isSound) this.#onTick({ type: "caller.sound", sinceMs, atMs });
    else if (!mayBeOnset) this.#onTick({ type: "caller.silence", sinceMs, atMs, ...this.#sttVerdict });
  }

  /** A stream has heard the other voices that the gate would take out. */
  get #trustsStream(): boolean {
    return this.#tracker.gateDb === -Infinity;
  }

  get #sttVerdict(): { hasTurnEnded: boolean } | undefined {
    const hasTurnEnded = this.#trustsStream ? this.#stream?.hasTurnEnded : undefined;
    return hasTurnEnded === undefined ? undefined : { hasTurnEnded };
  }

  async transcribe({ fromMs, toMs, languages, expect, hints }: CommandOf<"transcript.request">): Promise<void> {
    const transcription = new AbortController();
    const { signal } = transcription;
    this.#transcriptions.add(transcription);
    const frames = this.#frames.filter(({ atMs }) => atMs > fromMs && atMs <= toMs + TAIL_MS);
    const excerpt = new Excerpt(frames, this.#tracker.gateDb);
    try {
      const anew = async () => {
        signal.throwIfAborted();
        const request = { samples: excerpt.samples, sampleRate: this.#sampleRate, languages, expect, hints };
        return heardFrom(await this.#recogniser.transcribe(request, signal), (frames[0]?.atMs ?? 0) - this.#frameMs);
      };
      const afterFailure = (error: unknown) => {
        signal.throwIfAborted();
        // The caller notices only a slower reply, so nothing else would show it.
        this.#warnOnce?.(`the STT's stream failed, so a recording is sent instead: ${causeOf(error)}`);
        this.#warnOnce = undefined;
        return anew();
      };
      const streamed = this.#trustsStream ? this.#streamed?.wordsSince(fromMs) : undefined;
      const { text, confidence, endMs } = await (streamed?.catch(afterFailure) ?? anew());
      const voice = await excerpt.voice(this.#frameMs, endMs);
      const heard = { text, ...(text && confidence !== undefined && { confidence }) };
      if (!signal.aborted) this.#report({ type: "transcript.ready", toMs, ...heard, ...voice });
    } catch (error) {
      if (!signal.aborted) this.#report({ type: "transcript.failed", toMs, cause: causeOf(error) });
    }
    this.#transcriptions.delete(transcription);
  }

  /** No more audio will come, so what has come is whole. */
  noteEnd(): void {
    this.#streamed?.noteEnd();
  }

  abortTranscriptions(): void {
    for (const transcription of this.#transcriptions) transcription.abort(UNWANTED);
  }

  close(): void {
    this.#isClosed = true;
    this.abortTranscriptions();
    this.#streamed?.close();
    this.#detector.close();
    this.#frames = [];
  }
}
