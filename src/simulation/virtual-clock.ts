import type { Clock } from "../runtime/ports.ts";

interface Timer {
  at: number;
  fire(): void;
}

/** Queued from a promise's callback, a tick runs only once every other such callback has. */
const promisesSettled = () => new Promise((resolve) => queueMicrotask(() => process.nextTick(resolve)));

/** A clock that moves only when told to, and lets promises settle after every timer. */
export class VirtualClock implements Clock {
  #now: number;
  readonly #timers: Timer[] = [];
  #work: Promise<unknown> | undefined;

  constructor(now: number) {
    this.#now = now;
  }

  get pending(): number {
    return this.#timers.length;
  }

  now(): number {
    return this.#now;
  }

  setTimeout(fire: () => void, delayMs: number): Timer {
    const timer = { at: this.#now + Math.max(0, Math.ceil(delayMs)), fire };
    this.#timers.splice(this.#timers.findLastIndex(({ at }) => at <= timer.at) + 1, 0, timer);
    return timer;
  }

  clearTimeout(timer: unknown): void {
    const index = this.#timers.indexOf(timer as Timer);
    if (index >= 0) this.#timers.splice(index, 1);
  }

  /** Time stands still until some real work is over, so how long that takes changes nothing. */
  standStillFor<T>(work: Promise<T>): Promise<T> {
    this.#work = Promise.allSettled([this.#work, work]);
    return work;
  }

  async #settled(): Promise<void> {
    await promisesSettled();
    for (let work = this.#work; work; work = this.#work) {
      this.#work = undefined;
      await work;
      await promisesSettled();
    }
  }

  /** Moves on by `ms`, or less once `isDone`. Says whether it is. */
  async advance(ms: number, isDone: () => boolean = () => false): Promise<boolean> {
    const end = this.#now + Math.max(0, ms);
    await this.#settled();
    while (!isDone()) {
      const [timer] = this.#timers;
      if (!timer || timer.at > end) {
        this.#now = end;
        return false;
      }
      this.#timers.shift();
      this.#now = timer.at;
      timer.fire();
      await this.#settled();
    }
    return true;
  }
}
