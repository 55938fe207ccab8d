/** A clock that moves only when told to, letting promises settle after every timer. */
export class VirtualClock {
  #now;
  #timers = [];

  constructor(start = "2026-03-02T14:00:00Z") {
    this.#now = Date.parse(start);
  }

  get pending() {
    return this.#timers.length;
  }

  now = () => this.#now;

  setTimeout = (fire, delayMs) => {
    const timer = { at: this.#now + Math.ceil(delayMs), fire };
    this.#timers.splice(this.#timers.findLastIndex(({ at }) => at <= timer.at) + 1, 0, timer);
    return timer;
  };

  clearTimeout = (timer) => {
    this.#timers = this.#timers.filter((other) => other !== timer);
  };

  /** Settles after `ms`, or never if that is Infinity. Rejects when the signal aborts, as a request would. */
  sleep(ms, signal) {
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      const timer = Number.isFinite(ms) && this.setTimeout(resolve, ms);
      signal?.addEventListener("abort", () => {
        this.clearTimeout(timer);
        reject(new Error("aborted"));
      });
    });
  }

  async advance(ms) {
    const end = this.#now + ms;
    await new Promise(setImmediate);
    while (this.#timers[0]?.at <= end) {
      const { at, fire } = this.#timers.shift();
      this.#now = at;
      fire();
      await new Promise(setImmediate);
    }
    this.#now = end;
  }
}
