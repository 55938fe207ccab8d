// Sends one agent's deliveries as they fall due. The store alone says what is due and who has it.
import type { Log } from "../../runtime/ports.ts";
import { errorCode } from "../http/connections.ts";
import type { Agenda } from "../store/agenda.ts";
import type { Deliveries, Delivery } from "../store/deliveries.ts";
import type { Failure } from "./courier.ts";
import type { Provider, Route } from "./routes.ts";

const SECOND = 1000;
const MINUTE = 60 * SECOND;

export const PACE = {
  /** The wait before each further attempt. */
  retryMs: [5 * SECOND, 30 * SECOND, 2 * MINUTE, 10 * MINUTE, 30 * MINUTE, 120 * MINUTE, 360 * MINUTE, 900 * MINUTE],
  attemptMs: 20 * SECOND,
  /** How long a process has a delivery to itself: an attempt, and the waits for the store around it. */
  leaseMs: MINUTE,
  pollMs: SECOND,
  closingMs: 3 * SECOND,
};
export type Pace = typeof PACE;

/** For each route, so that one that stalls takes no other's turn. */
const MOST_AT_ONCE = 4;
const INTERRUPTED: Failure = { kind: "unknown", cause: "Turno stopped while sending it" };

const fromNow = (ms: number) => new Date(Date.now() + ms);

export class Sender {
  routes: readonly Route[] = [];
  readonly #store: Deliveries;
  readonly #agent: string;
  readonly #log: Log;
  readonly #pace: Pace;
  readonly #stopWaking: () => void;
  readonly #attempts = new Set<{ route: string; stop: AbortController; done: Promise<void> }>();
  #lastRound: Promise<void> = Promise.resolve();
  #isRoundWaiting = false;
  #isStopped = false;
  /** A full disk must not flood the log. */
  #isFaultLogged = false;

  constructor(store: Deliveries & Agenda, agent: string, log: Log, pace: Pace) {
    this.#store = store;
    this.#agent = agent;
    this.#log = log;
    this.#pace = pace;
    this.#stopWaking = store.whenDue("outbox", agent, () => this.wake(), pace.pollMs);
  }

  /** Starts what is due. Rounds take turns, and at most one waits. */
  wake(): void {
    if (this.#isRoundWaiting || this.#isStopped) return;
    this.#isRoundWaiting = true;
    this.#lastRound = this.#lastRound.then(async () => {
      this.#isRoundWaiting = false;
      try {
        await this.#round();
        this.#isFaultLogged = false;
      } catch (error) {
        this.#logFault(error);
      }
    });
  }

  /** Gives what is due a brief last chance. The rest waits in the store for the next start. */
  async close(): Promise<void> {
    this.#stopWaking();
    const deadline = setTimeout(() => {
      this.#isStopped = true;
      for (const { stop } of this.#attempts) stop.abort();
    }, this.#pace.closingMs);
    this.wake();
    for (let round: Promise<void> | undefined; round !== this.#lastRound; ) {
      round = this.#lastRound;
      await round;
      await Promise.all([...this.#attempts].map(({ done }) => done));
    }
    this.#isStopped = true;
    clearTimeout(deadline);
  }

  async #round(): Promise<void> {
    for (const id of await this.#store.dueRoutes(this.#agent, new Date())) {
      const route = this.routes.find((each) => each.id === id);
      if (!route) await this.#abandon(id, "it is no longer among the agent's destinations");
      else if ("lack" in route.provider) await this.#abandon(id, route.provider.lack);
      else await this.#start(route, route.provider);
    }
  }

  /** Another process may have other files or keys, so it gets a lease's time to take these first. */
  async #abandon(route: string, cause: string): Promise<void> {
    const overdue = await this.#store.dueDeliveries(this.#agent, route, fromNow(-this.#pace.leaseMs), MOST_AT_ONCE);
    for (const delivery of overdue) await this.#giveUp(delivery, cause);
  }

  async #start(route: Route, provider: Provider): Promise<void> {
    const room = MOST_AT_ONCE - [...this.#attempts].filter((attempt) => attempt.route === route.id).length;
    for (const due of await this.#store.dueDeliveries(this.#agent, route.id, new Date(), room)) {
      if (this.#isStopped) return;
      if (due.state === "sending" && this.#waitAfter(due, route, INTERRUPTED) === undefined) {
        await this.#settle(due, route, INTERRUPTED);
        continue;
      }
      const claim = { state: "sending", attempts: due.attempts + 1 } as const;
      const due_at = fromNow(this.#pace.leaseMs).toISOString();
      if (await this.#store.changeDelivery(due, { ...claim, due_at }))
        this.#launch({ ...due, ...claim }, route, provider);
    }
  }

  #launch(delivery: Delivery, route: Route, provider: Provider): void {
    const stop = new AbortController();
    // One that was claimed just as the sender stopped gets the same brief chance as the others had.
    const deadline = setTimeout(() => stop.abort(), this.#isStopped ? this.#pace.closingMs : this.#pace.attemptMs);
    const done = provider
      .open()
      .then((send) => send(delivery, stop.signal))
      .catch(
        (error): Failure => ({ kind: "unknown", cause: `Turno failed (${errorCode(error) ?? "no reason given"})` }),
      )
      .then((failure) => this.#settle(delivery, route, failure))
      .catch((error) => this.#logFault(error))
      .finally(() => {
        clearTimeout(deadline);
        this.#attempts.delete(attempt);
        this.wake();
      });
    const attempt = { route: route.id, stop, done };
    this.#attempts.add(attempt);
  }

  /** How long until the next attempt, if there is to be one. */
  #waitAfter({ attempts }: Delivery, route: Route, { kind }: Failure): number | undefined {
    const mayRetry = kind === "passing" || (kind === "unknown" && route.isRepeatable);
    return mayRetry ? this.#pace.retryMs[attempts - 1] : undefined;
  }

  async #settle(delivery: Delivery, route: Route, failure: Failure | undefined): Promise<void> {
    if (!failure) {
      await this.#store.changeDelivery(delivery, { state: "sent", cause: null });
      return this.#log.info(about(delivery), `delivered to ${delivery.label}`);
    }
    const { kind, cause } = failure;
    const waitMs = this.#waitAfter(delivery, route, failure);
    if (waitMs === undefined) {
      const isInDoubt = kind === "unknown" && !route.isRepeatable;
      return this.#giveUp(delivery, isInDoubt ? `${cause}; it may have been sent, so it was not repeated` : cause);
    }
    await this.#store.changeDelivery(delivery, { state: "waiting", due_at: fromNow(waitMs).toISOString(), cause });
    this.#log.warn(about(delivery), `not yet delivered to ${delivery.label}, and kept for another try: ${cause}`);
  }

  async #giveUp(delivery: Delivery, cause: string): Promise<void> {
    if (await this.#store.changeDelivery(delivery, { state: "failed", cause }))
      this.#log.error(about(delivery), `not delivered to ${delivery.label}: ${cause}`);
  }

  #logFault(error: unknown): void {
    // It is not about whichever call woke the sender.
    if (!this.#isFaultLogged)
      this.#log.error({ call: undefined, agent: this.#agent, err: error }, "The outbox could not use the store");
    this.#isFaultLogged = true;
  }
}

function about({ entry, attempts }: Delivery) {
  return { agent: entry.agent, callId: entry.callId, entry: entry.id, attempts };
}
