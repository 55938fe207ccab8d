// One XState actor, fed one event at a time. Each event is journalled before the commands that it gives rise to,
// and no command is carried out while the actor is in mid-step, so the journal's order is the order of processing.
import { type Actor, createActor, type SnapshotFrom } from "xstate";
import type { CallInput } from "../call/context.ts";
import type { CallEvent, Command } from "../call/events.ts";
import type { CallMachine } from "../call/machine.ts";
import type { TickEvent } from "./ears.ts";
import type { Clock } from "./ports.ts";
import type { JournalEntry } from "./records.ts";

/** One tick can lead to a few steps in a row: a sound is noticed, then transcribed. */
const MOST_STEPS_A_TICK = 8;

interface Hooks {
  journal(kind: JournalEntry["kind"], body: JournalEntry["body"]): void;
  carryOut(command: Command): void;
  /** Nothing more is waiting to be processed. */
  onRest(): void;
  onError(error: unknown): void;
}

export class JournalledActor {
  readonly #actor: Actor<CallMachine>;
  readonly #hooks: Hooks;
  readonly #steps: (() => void)[] = [];
  readonly #commands: Command[] = [];
  #tick: TickEvent | null = null;
  #isBusy = false;

  constructor(machine: CallMachine, input: CallInput, clock: Clock, hooks: Hooks) {
    this.#hooks = hooks;
    this.#actor = createActor(machine, {
      input,
      clock: {
        setTimeout: (fire, delayMs) => clock.setTimeout(() => this.#run(fire), delayMs),
        clearTimeout: (timer) => clock.clearTimeout(timer),
      },
      inspect: (seen) => {
        if (seen.type === "@xstate.event" && !/^xstate\.(init|stop)/.test(seen.event.type))
          hooks.journal("event", seen.event);
      },
    });
    this.#actor.on("*", (command) => this.#commands.push(command));
    this.#actor.subscribe({ error: hooks.onError });
    this.#actor.start();
  }

  get snapshot(): SnapshotFrom<CallMachine> {
    return this.#actor.getSnapshot();
  }

  send(event: CallEvent): void {
    this.#run(() => this.#actor.send(event));
  }

  /**
   * The audio clock ticks some thirty times a second, and a tick that takes no transition changes nothing, so it is
   * neither sent nor journalled. The latest is offered again after every event, so that no guard waits for the next.
   */
  tick(tick: TickEvent): void {
    this.#tick = tick;
    this.#run(() => {});
  }

  stop(): void {
    this.#actor.stop();
  }

  #run(step: () => void): void {
    this.#steps.push(step);
    if (this.#isBusy) return;
    this.#isBusy = true;
    try {
      for (let next = this.#steps.shift(); next && this.snapshot.status === "active"; next = this.#steps.shift()) {
        next();
        this.#flush();
        this.#offerTick();
      }
    } catch (error) {
      this.#actor.stop();
      this.#hooks.onError(error);
    }
    this.#steps.length = 0;
    this.#isBusy = false;
    this.#hooks.onRest();
  }

  #offerTick(): void {
    const tick = this.#tick;
    for (let steps = 0; tick && steps < MOST_STEPS_A_TICK; steps++) {
      if (this.snapshot.status !== "active" || !this.snapshot.can(tick)) return;
      this.#actor.send(tick);
      this.#flush();
    }
  }

  #flush(): void {
    for (const command of this.#commands.splice(0)) {
      this.#hooks.journal("command", command);
      this.#hooks.carryOut(command);
    }
  }
}
