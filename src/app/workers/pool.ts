// The primary's workers: it starts and replaces them, gives them connections, and keeps what they must all agree on.
import type { Socket } from "node:net";
import { availableParallelism } from "node:os";
import type { Agent } from "../../agent/definition.ts";
import type { Log } from "../../runtime/ports.ts";
import type { Env } from "../../support/env.ts";
import { causeOf } from "../../support/errors.ts";
import { newTally } from "../../support/tally.ts";
import { lineRefusal } from "../../telephony/capacity.ts";
import type { PortName } from "../../telephony/cluster/primary.ts";
import { LIMITS } from "../../telephony/limits.ts";
import { localTickets } from "../../telephony/local-tickets.ts";
import type { ServerSettings } from "../../telephony/settings.ts";
import { ABSENT_BEATS, frontOf, needsWorker, spareWorker, WORKER_BEAT_MS, workerForCall } from "./balance.ts";
import { watchIdleCores } from "./idle-cores.ts";
import { holdPorts } from "./ports.ts";
import type { PrimaryRequests, StartedWorker, WorkerOrders } from "./protocol.ts";
import { WorkerProcess } from "./worker-process.ts";

/** A worker that is silent for so long is killed, as a node is then taken for dead. */
const FROZEN_BEATS = 30;
/** The pause after a worker has failed to start. It doubles with each failure in a row. */
const FIRST_PAUSE_BEATS = 2;
const LONGEST_PAUSE_BEATS = 60;

interface Parts {
  file: string;
  env: Env;
  settings: ServerSettings;
  orders: Omit<WorkerOrders, "id">;
  log: Log;
  onStarted(worker: WorkerProcess): void;
  /** A spare worker is about to end. */
  beforeDismissal(): Promise<unknown> | undefined;
}

export class WorkerPool {
  readonly #parts: Parts;
  readonly #least: number;
  readonly #most: number;
  readonly #ports: ReturnType<typeof holdPorts>;
  readonly #shared = { ...localTickets(LIMITS), tally: newTally() };
  /** Oldest first. */
  readonly #workers = new Set<WorkerProcess>();
  /** Connections that came while no worker could take them, each with its second try. */
  readonly #waiting = new Map<Socket, () => void>();
  readonly #readIdleCores = watchIdleCores();
  #idleCores = 0;
  #agents: readonly Agent[] | undefined;
  #leader: WorkerProcess | undefined;
  #beating: NodeJS.Timeout | undefined;
  #failures = 0;
  #pauseBeats = 0;
  #state: "starting" | "serving" | "stopping" = "starting";

  constructor(parts: Parts) {
    const { settings, log, orders } = parts;
    this.#parts = parts;
    this.#least = settings.workers ?? 1;
    this.#most = settings.workers ?? availableParallelism();
    this.#agents = orders.agents;
    this.#ports = holdPorts(settings, log, (socket, port) => this.#give(socket, port));
  }

  /** Those that take calls. */
  get workers(): WorkerProcess[] {
    return [...this.#workers].filter(({ started, isDismissed }) => started && !isDismissed);
  }

  /** The first goes alone, since it reads the agents, upgrades the store and renders the greetings for all. */
  async start(): Promise<StartedWorker> {
    const first = await this.#add();
    await Promise.all(Array.from({ length: this.#least - 1 }, () => this.#add()));
    this.#state = "serving";
    this.#beating = setInterval(() => this.#beat(), WORKER_BEAT_MS);
    return first;
  }

  /** Every worker stays up until all have drained, since one takes the webhooks of the others' calls. */
  async close(): Promise<void> {
    this.#state = "stopping";
    await Promise.allSettled(this.workers.map(({ channel }) => channel.ask("drain")));
    this.#ports.close();
    this.#dropWaiting();
    await Promise.all([...this.#workers].map((worker) => worker.dismiss()));
    clearInterval(this.#beating);
  }

  async #add(): Promise<StartedWorker> {
    const { file, env, orders, log, onStarted } = this.#parts;
    const worker = new WorkerProcess(file, env, (asker) => this.#requestsOf(asker));
    this.#workers.add(worker);
    void worker.exited.then((how) => this.#remove(worker, how));
    try {
      this.#tellOfSiblings();
      const started = await worker.channel.ask("start", { ...orders, id: worker.id, agents: this.#agents });
      if (this.#state === "stopping") throw new Error("the server is stopping");
      this.#agents ??= started.agents;
      if (!this.#leader) await this.#promote(worker);
      worker.started = started;
    } catch (error) {
      await worker.dismiss();
      throw error;
    }
    log.info({ node: worker.id, pid: worker.pid }, "A worker is taking calls");
    onStarted(worker);
    this.#tellOfSiblings();
    for (const [socket, retry] of this.#waiting) if (this.#waiting.delete(socket)) retry();
    return worker.started;
  }

  #promote(worker: WorkerProcess): Promise<void> {
    this.#leader = worker;
    return worker.channel.ask("lead");
  }

  #remove(worker: WorkerProcess, how: string): void {
    const { id: node, pid, started, isDismissed, calls } = worker;
    this.#workers.delete(worker);
    if (this.#leader === worker) this.#leader = undefined;
    if (started && !isDismissed) this.#parts.log.error({ node, pid, how, calls: calls.length }, "A worker has died");
    this.#tellOfSiblings();
    if (started) this.#adjust();
  }

  #beat(): void {
    for (const worker of this.#workers) {
      if (!worker.started) continue;
      void worker.beat();
      if (worker.silentBeats === ABSENT_BEATS)
        this.#parts.log.warn({ node: worker.id, pid: worker.pid }, "A worker has stopped answering");
      if (worker.silentBeats > FROZEN_BEATS) worker.kill();
    }
    if (this.workers.some(({ calls }) => calls.length > 0)) this.#idleCores = this.#readIdleCores();
    if (this.#pauseBeats > 0) this.#pauseBeats--;
    this.#adjust();
  }

  #adjust(): void {
    if (this.#state !== "serving") return;
    const { workers } = this;
    const front = frontOf(workers);
    if (front && !this.#leader) this.#promote(front).catch((error) => this.#replace(front, error));
    if (!this.#pauseBeats && needsWorker([...this.#workers], this.#least, this.#most, this.#idleCores))
      void this.#grow();
    const spare = spareWorker(workers, this.#least);
    if (spare) spare.isLeaving = true;
    const done = workers.find(({ isLeaving, idleBeats }) => isLeaving && idleBeats > LIMITS.startMs / WORKER_BEAT_MS);
    if (done && done !== front) void this.#dismiss(done);
  }

  async #grow(): Promise<void> {
    try {
      await this.#add();
      this.#failures = 0;
    } catch (error) {
      if (this.#state === "stopping") return;
      this.#parts.log.error({ reason: causeOf(error) }, "A worker could not start");
      this.#pauseBeats = Math.min(FIRST_PAUSE_BEATS * 2 ** this.#failures++, LONGEST_PAUSE_BEATS);
      this.#dropWaiting();
    }
  }

  async #dismiss(worker: WorkerProcess): Promise<void> {
    worker.isDismissed = true;
    this.#tellOfSiblings();
    await this.#parts.beforeDismissal();
    await worker.dismiss();
    this.#parts.log.info({ node: worker.id, pid: worker.pid }, "A worker has ended, since it had no more calls");
  }

  /** It keeps its calls, and a new one takes its place. */
  #replace(worker: WorkerProcess, error: unknown): void {
    if (worker.isLeaving || !this.#workers.has(worker)) return;
    this.#parts.log.warn({ node: worker.id, reason: causeOf(error) }, "A worker will be replaced");
    worker.isLeaving = true;
  }

  /** `head` is what has been read of a call's request, and `id` the worker that has that call already. */
  #give(socket: Socket, port: PortName, head?: string, id?: string): void {
    const { workers } = this;
    const isCall = port === "audioSocket" || head !== undefined;
    const worker =
      workers.find((each) => each.id === id) ?? (isCall ? workerForCall(workers, this.#least) : frontOf(workers));
    if (worker) {
      if (isCall) worker.arriving++;
      worker.channel.hand("connection", socket, port, head);
    } else if (this.#pauseBeats || this.#waiting.size >= LIMITS.unstartedSockets) socket.destroy();
    else this.#waiting.set(socket, () => this.#give(socket, port, head));
  }

  #dropWaiting(): void {
    for (const socket of this.#waiting.keys()) socket.destroy();
    this.#waiting.clear();
  }

  #tellOfSiblings(): void {
    const all = this.workers.flatMap(({ id, started, calls }) => (started ? { id, url: started.ownUrl, calls } : []));
    for (const { id, channel } of this.#workers)
      channel.tell(
        "siblings",
        all.filter((other) => other.id !== id),
      );
  }

  #requestsOf(worker: WorkerProcess): PrimaryRequests {
    return {
      ...this.#shared,
      listen: (port) => this.#ports.open(port),
      place: (socket, head, id) => this.#give(socket, "http", head, id),
      livingWorkers: () => [...this.#workers].map(({ id }) => id),
      takeLine: (request) => {
        const refusal = lineRefusal(
          [...this.#workers].flatMap(({ calls }) => calls),
          request,
        );
        if (worker.arriving > 0) worker.arriving--;
        if (refusal) return refusal;
        worker.calls.push(request.agent);
        this.#tellOfSiblings();
        this.#adjust();
      },
      freeLine: (agent) => {
        worker.calls.splice(worker.calls.indexOf(agent), 1);
        this.#tellOfSiblings();
      },
      reloaded: (position, agent) => {
        this.#agents = this.#agents?.with(position, agent);
        for (const other of this.#workers) if (other !== worker) void this.#reload(other, position, agent);
      },
    };
  }

  async #reload(worker: WorkerProcess, position: number, agent: Agent): Promise<void> {
    worker.reloads++;
    await worker.channel.ask("adopt", position, agent).catch((error) => this.#replace(worker, error));
    worker.reloads--;
  }
}
