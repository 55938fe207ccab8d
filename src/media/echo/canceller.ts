// Takes our own voice out of the line's sound. It finds the delay by correlation, subtracts the echo through a learnt
// filter, and turns down what is left only while that is too faint to be the caller. Until an echo has been found the
// sound passes untouched, and a quiet line costs next to nothing.
import { energyOf, joinSamples } from "../codecs/pcm.ts";
import { echoLikeness } from "./delay.ts";
import { EchoPath } from "./path.ts";
import { SignalBuffer } from "./track.ts";

const BLOCK_MS = 20;
/** 600 ms at the caller's end, and the way to the carrier and back. With the next, it fills a transform. */
const LONGEST_DELAY_MS = 896;
const COMPARED_MS = 128;
/** The taps before and after the strongest. */
const [EARLY_MS, LATE_MS] = [3, 21];
/** Each reply starts at its own place in the carrier's buffer, so its delay differs by up to this. */
const DRIFT_MS = 120;
const [SOONEST_SEARCH_MS, LATEST_SEARCH_MS] = [BLOCK_MS, 480];
/** A likeness that is an echo by itself, and one that is if the next search finds the same delay. */
const [SURE_SCORE, LIKELY_SCORE] = [0.85, 0.35];
/** In powers: what is a sound above the line's noise, and what is the caller above the echo that is expected. */
const [AUDIBLE, MARGIN] = [4, 8];
const QUIETEST_NOISE = 1e-7;
/** For each block: how fast the noise floor may rise, and how fast a room rings out. */
const [NOISE_RISE, RINGING] = [1.03, 0.6];
/** The estimate of what escapes the filter moves by this factor a block, towards its upper quartile. */
const LEAK_STEP = 1.05;
/** A caller's soft sounds lie between their loud ones. */
const CALLER_HOLD_MS = 120;

const powerOf = (samples: Float32Array) => energyOf(samples) / samples.length;

interface Echo {
  path: EchoPath;
  delay: number;
  /** The share of the sent power that comes back, and the share that outlasts the filter. */
  loudness: number;
  leak: number;
  /** Where the reply begins whose delay this is. */
  replyAt: number;
}

export class EchoCanceller {
  readonly #samplesPerMs: number;
  readonly #sent: SignalBuffer;
  readonly #heard: SignalBuffer;
  #echo: Echo | undefined;
  #replyAt = 0;
  #audibleAt = 0;
  #noise = Infinity;
  #ringing = 0;
  #callerUntil = 0;
  #search = { at: 0, pauseMs: SOONEST_SEARCH_MS, delay: -1, foundAt: 0 };

  constructor(sampleRate: number) {
    this.#samplesPerMs = sampleRate / 1000;
    // What is sent runs ahead of what is heard.
    this.#sent = new SignalBuffer(this.#samples(2 * LONGEST_DELAY_MS));
    this.#heard = new SignalBuffer(this.#samples(LONGEST_DELAY_MS));
  }

  /** These samples will play after those sent before, or now if there are none left. */
  send(samples: Float32Array): void {
    const now = this.#heard.end;
    if (this.#sent.end < now) {
      this.#replyAt = now;
      this.#search = { ...this.#search, at: now, pauseMs: SOONEST_SEARCH_MS };
    }
    this.#sent.write(samples, Math.max(now, this.#sent.end));
  }

  /** What has not been played never will be. */
  clear(): void {
    this.#sent.cut(this.#heard.end + this.#samples(DRIFT_MS / 2));
  }

  hear(samples: Float32Array): Float32Array {
    const size = this.#samples(BLOCK_MS);
    if (samples.length <= size) return this.#hearBlock(samples);
    const count = Math.ceil(samples.length / size);
    return joinSamples(
      Array.from({ length: count }, (_, i) => this.#hearBlock(samples.subarray(i * size, (i + 1) * size))),
    );
  }

  #hearBlock(block: Float32Array): Float32Array {
    this.#heard.write(block, this.#heard.end);
    const power = powerOf(block);
    const canEcho = this.#sent.end > 0 && this.#heard.end - this.#sent.end < this.#samples(LONGEST_DELAY_MS);
    let rest = canEcho ? this.#subtracted(block) : block;
    const isAudible = power > AUDIBLE * this.#noise;
    const restPower = rest === block ? power : powerOf(rest);
    const isUnexplained = restPower > Math.max(power / 4, AUDIBLE * this.#noise);
    if (isAudible) this.#audibleAt = this.#heard.end;
    else if (canEcho && !this.#echo) this.#noteQuiet();
    if (canEcho && isAudible && isUnexplained && this.#findEcho()) rest = this.#subtracted(block);
    this.#noise = Math.max(QUIETEST_NOISE, Math.min(restPower, this.#noise * NOISE_RISE));
    return canEcho && this.#echo ? this.#quietened(rest, power, this.#echo) : rest;
  }

  /** A line that stays quiet through our speech has no echo, so its next sound is searched only if it lasts. */
  #noteQuiet(): void {
    const now = this.#heard.end;
    if (now - Math.max(this.#audibleAt, this.#replyAt) < this.#samples(LONGEST_DELAY_MS)) return;
    Object.assign(this.#search, { at: now + this.#samples(LATEST_SEARCH_MS), pauseMs: LATEST_SEARCH_MS });
  }

  #subtracted(block: Float32Array): Float32Array {
    if (!this.#echo) return block;
    const { path, delay } = this.#echo;
    const end = this.#heard.end - delay;
    const sent = this.#sent.read(end - block.length - path.late, end + path.early);
    if (energyOf(sent) === 0) return block;
    const rest = path.subtract(block, sent);
    // At a wrong delay, subtracting adds an echo of our own making.
    return energyOf(rest) < 1.5 * energyOf(block) ? rest : block;
  }

  /** Says whether it found a new delay. Each failure makes the next search wait longer. */
  #findEcho(): boolean {
    const now = this.#heard.end;
    const search = this.#search;
    if (now < search.at) return false;
    const from = now - this.#samples(COMPARED_MS);
    const sent = this.#sent.read(from - this.#samples(LONGEST_DELAY_MS), now);
    const { delay, score, gain } = echoLikeness(this.#heard.read(from, now), sent);
    search.at = now + this.#samples(search.pauseMs);
    search.pauseMs = Math.min(2 * search.pauseMs, LATEST_SEARCH_MS);
    if (score < LIKELY_SCORE) return false;
    const echo = this.#echo;
    const isRepeated = Math.abs(delay - search.delay) <= 1;
    // Two searches of much the same sound agree by chance.
    const isConfirmed = isRepeated && search.foundAt <= from;
    if (!isRepeated) Object.assign(search, { delay, foundAt: now });
    const isExpected =
      echo && echo.replyAt !== this.#replyAt && Math.abs(delay - echo.delay) <= this.#samples(DRIFT_MS);
    if (score < SURE_SCORE && !isConfirmed && !(isExpected && score > 2 * LIKELY_SCORE)) return false;
    const isKnown =
      echo &&
      echo.replyAt === this.#replyAt &&
      echo.delay - delay <= echo.path.early &&
      delay - echo.delay <= echo.path.late;
    if (isKnown) return false;
    const loudness = (gain / score) ** 2;
    const path = isExpected ? echo.path : new EchoPath(gain, this.#samples(EARLY_MS), this.#samples(LATE_MS));
    this.#echo = {
      path,
      delay,
      loudness,
      leak: isExpected ? echo.leak : loudness * (1 - score ** 2),
      replyAt: this.#replyAt,
    };
    return true;
  }

  /** Down to the line's own noise, unless there is more in it than our voice can account for. */
  #quietened(rest: Float32Array, heardPower: number, echo: Echo): Float32Array {
    const now = this.#heard.end;
    const power = powerOf(rest);
    if (power < heardPower / 10) echo.replyAt = this.#replyAt;
    // Until this reply's delay is known, any sound near the last delay may be what is coming back.
    const isAligned = echo.replyAt === this.#replyAt;
    const reach = isAligned ? 0 : DRIFT_MS / BLOCK_MS;
    let source = 0;
    for (let shift = -reach; shift <= reach; shift++) {
      const end = now - echo.delay + shift * rest.length;
      source = Math.max(source, powerOf(this.#sent.read(end - rest.length, end + echo.path.early)));
    }
    this.#ringing = Math.max(source, this.#ringing * RINGING);
    const expected = this.#ringing * (isAligned ? echo.leak : echo.loudness / 2);
    if (isAligned && source * echo.loudness > AUDIBLE * this.#noise) {
      const leak = power > expected ? echo.leak * LEAK_STEP ** 3 : echo.leak / LEAK_STEP;
      echo.leak = Math.min(leak, echo.loudness);
    }
    if (power > MARGIN * expected + AUDIBLE * this.#noise) this.#callerUntil = now + this.#samples(CALLER_HOLD_MS);
    if (now < this.#callerUntil || power <= this.#noise || expected < this.#noise / MARGIN) return rest;
    const volume = Math.sqrt(this.#noise / power);
    return rest.map((sample) => sample * volume);
  }

  #samples(ms: number): number {
    return Math.round(ms * this.#samplesPerMs);
  }
}
