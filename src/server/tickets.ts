import type { Receptionist } from "../runtime/receptionist.ts";
import type { Limits } from "./limits.ts";
import { isSecret, newSecret } from "./secret.ts";

/** Used tickets are kept to recognise a webhook that comes again, and to know how a stream ended. */
const USED_TICKETS_KEPT = 10_000;

interface IncomingCall {
  receptionist: Receptionist;
  from: string | null;
  to: string | null;
}

export interface Ticket extends IncomingCall {
  token: string;
  expiresAtMs: number;
  /** The agent ended the call, or handed it over. */
  needsNoApology: boolean;
}

/** Carries what a signed webhook said over to the call's stream, which proves itself with a one-use token. */
export class Tickets {
  readonly #limits: Limits;
  /** Both by CallSid, oldest first. */
  readonly #pending = new Map<string, Ticket>();
  readonly #used = new Map<string, Ticket>();

  constructor(limits: Limits) {
    this.#limits = limits;
  }

  /** A call has one ticket, however often it asks. Undefined when too many are waiting. */
  issue(callSid: string, call: IncomingCall): Ticket | undefined {
    const known = this.find(callSid);
    if (known || this.#pending.size >= this.#limits.pendingTokens) return known;
    const ticket = {
      ...call,
      token: newSecret(),
      expiresAtMs: performance.now() + this.#limits.tokenMs,
      needsNoApology: false,
    };
    this.#pending.set(callSid, ticket);
    return ticket;
  }

  redeem(callSid: string, token: unknown): Ticket | undefined {
    const ticket = this.find(callSid);
    if (!ticket || !isSecret(token, ticket.token) || !this.#pending.delete(callSid)) return undefined;
    this.#used.set(callSid, ticket);
    for (const oldest of this.#used.keys()) {
      if (this.#used.size <= USED_TICKETS_KEPT) break;
      this.#used.delete(oldest);
    }
    return ticket;
  }

  find(callSid: string): Ticket | undefined {
    for (const [oldest, { expiresAtMs }] of this.#pending) {
      if (expiresAtMs > performance.now()) break;
      this.#pending.delete(oldest);
    }
    return this.#pending.get(callSid) ?? this.#used.get(callSid);
  }
}
