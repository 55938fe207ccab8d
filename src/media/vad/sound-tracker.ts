// Frames in, runs of sound and silence out. A neural VAD finds the voice; the level finds its exact edges,
// and catches a word too short for the VAD.
import { energyOf } from "../codecs/pcm.ts";

const VOICE_STARTS = 0.5;
const VOICE_GOES_ON = 0.35;
/** Above the line's own noise: what can be heard at all, and what is a sound whatever the VAD says. */
const AUDIBLE_DB = 6;
const BURST_DB = 20;
const QUIETEST_FLOOR_DB = -66;
const QUIETEST_BURST_DB = -44;
/** The floor is the quietest frame in this time. */
const FLOOR_MEMORY_MS = 3000;
/** A shorter gap, such as the one before a "t", does not begin a new sound. */
export const LONGEST_GAP_MS = 100;
/** A soft start such as "th" is audible this long before it is known for a sound. */
const SOFT_ONSET_MS = 60;
/** The VAD is given this much of each silence, so that its memory settles. The rest is skipped. */
const SETTLING_MS = 200;
/** A word's soft end falls below the gate, so the gate stays open this long. */
export const GATE_HOLD_MS = 200;

/** A frame, and the run of sound or silence that it is in. */
export interface SoundRun {
  samples: Float32Array;
  isSound: boolean;
  sinceMs: number;
  atMs: number;
  levelDb: number;
  /** Silence so far, but perhaps a word's soft start, so it should not end a turn. */
  mayBeOnset: boolean;
  /** That it is a voice. It comes later, since most frames are plainly sound or silence, and need not wait for the VAD. */
  probability: Promise<number>;
  /** The least probability that counts as a voice here. */
  threshold: number;
}

/** What is known of a frame as it arrives. */
interface Measured extends Pick<SoundRun, "samples" | "atMs" | "levelDb" | "probability"> {
  isAudible: boolean;
  audibleSinceMs: number;
  isBurst: boolean;
}

const NO_VOICE = Promise.resolve(0);

export class SoundTracker {
  /** What stays below this level is somebody else's, and counts as silence. */
  gateDb = -Infinity;
  readonly #frameMs: number;
  readonly #detect: (frame: Float32Array) => Promise<number>;
  readonly #onRun: (run: SoundRun) => void;
  /** The frames that may yet be the quietest in memory: each is later and louder than the one before. */
  readonly #lows: { levelDb: number; atMs: number }[] = [];
  /** The first waits for the VAD. The VAD has the others already, so a slow answer delays them only once. */
  readonly #unjudged: Measured[] = [];
  #atMs = 0;
  #openUntilMs = 0;
  #audibleSinceMs = -Infinity;
  #audibleUntilMs = -Infinity;
  #soundSinceMs = 0;
  #soundUntilMs = 0;
  #wasBurst = false;

  /** `detect` gives a frame's probability of being a voice. It is not called in silence, and never rejects. */
  constructor(frameMs: number, detect: (frame: Float32Array) => Promise<number>, onRun: (run: SoundRun) => void) {
    this.#frameMs = frameMs;
    this.#detect = detect;
    this.#onRun = onRun;
  }

  /** Each frame goes to `onRun`, in order, as soon as it can be judged. */
  take(frames: readonly Float32Array[]): void {
    const wasIdle = this.#unjudged.length === 0;
    for (const frame of frames) this.#unjudged.push(this.#measure(frame));
    if (wasIdle) this.#judgeWaiting();
  }

  #measure(samples: Float32Array): Measured {
    const startMs = this.#atMs;
    const atMs = startMs + this.#frameMs;
    this.#atMs = atMs;
    const levelDb = levelDbOf(samples);
    const floorDb = Math.max(QUIETEST_FLOOR_DB, this.#quietestWith(levelDb, atMs));
    if (levelDb > this.gateDb) this.#openUntilMs = atMs + GATE_HOLD_MS;
    const isAudible = atMs <= this.#openUntilMs && levelDb > floorDb + AUDIBLE_DB;
    if (isAudible && startMs > this.#audibleUntilMs) this.#audibleSinceMs = startMs;
    if (isAudible) this.#audibleUntilMs = atMs;
    const isBurst = isAudible && levelDb > Math.max(floorDb + BURST_DB, QUIETEST_BURST_DB);
    const probability = atMs - this.#audibleUntilMs <= SETTLING_MS ? this.#detect(samples) : NO_VOICE;
    return { samples, atMs, levelDb, probability, isAudible, audibleSinceMs: this.#audibleSinceMs, isBurst };
  }

  /** `answer` is the VAD's, for the first frame. */
  #judgeWaiting(answer?: number): void {
    for (let frame = this.#unjudged[0]; frame; frame = this.#unjudged[0]) {
      const run = this.#judge(frame, answer);
      if (!run) return void frame.probability.then((probability) => this.#judgeWaiting(probability));
      this.#onRun(run);
      this.#unjudged.shift();
      answer = undefined;
    }
  }

  /** Gives nothing for a frame that cannot be judged without the VAD's answer. */
  #judge(frame: Measured, answer: number | undefined): SoundRun | undefined {
    const { samples, atMs, levelDb, probability, isAudible, isBurst } = frame;
    const startMs = atMs - this.#frameMs;
    const goesOn = this.#soundUntilMs > 0 && startMs - this.#soundUntilMs <= LONGEST_GAP_MS;
    const threshold = isAudible ? (goesOn ? VOICE_GOES_ON : VOICE_STARTS) : Infinity;
    // One loud frame alone is a click.
    const isLoud = isBurst && (goesOn || this.#wasBurst);
    if (isAudible && !isLoud && answer === undefined) return undefined;
    const isSound = isLoud || (answer ?? 0) >= threshold;
    if (isSound && !goesOn) this.#soundSinceMs = this.#wasBurst ? startMs - this.#frameMs : startMs;
    if (isSound) this.#soundUntilMs = atMs;
    this.#wasBurst = isBurst;
    const mayBeOnset = isAudible && !isSound && !goesOn && atMs - frame.audibleSinceMs <= SOFT_ONSET_MS;
    const sinceMs = isSound ? this.#soundSinceMs : this.#soundUntilMs;
    return { samples, isSound, sinceMs, atMs, levelDb, mayBeOnset, probability, threshold };
  }

  #quietestWith(levelDb: number, atMs: number): number {
    const lows = this.#lows;
    while ((lows.at(-1)?.levelDb ?? -Infinity) >= levelDb) lows.pop();
    lows.push({ levelDb, atMs });
    if (atMs - (lows[0]?.atMs ?? atMs) >= FLOOR_MEMORY_MS) lows.shift();
    return lows[0]?.levelDb ?? levelDb;
  }
}

const levelDbOf = (frame: Float32Array) => 10 * Math.log10(energyOf(frame) / frame.length + 1e-12);
