// Which worker gets what, and how many there should be. Workers are always listed oldest first.

export interface WorkerLoad {
  calls: readonly unknown[];
  /** Sockets that it was given within the last beat, and that have not become calls. */
  arriving: number;
  /** The share of its time that its thread has lately been busy. */
  utilisation: number;
  /** For how many beats it has not answered, and has had no call. */
  silentBeats: number;
  idleBeats: number;
  /** The reloads that it has yet to follow. */
  reloads: number;
  /** It ends once its calls have. */
  isLeaving: boolean;
}

export const WORKER_BEAT_MS = 1000;
/**
 * A new worker costs seconds of processor time and 300 MiB, so one is full only when its replies begin to wait for each
 * other, or its calls would take too much memory.
 */
const FULL_UTILISATION = 0.7;
const FULL_CALLS = 120;
/** A worker that is busy with fewer is doing something else, and another would not help. */
const FEWEST_FULL_CALLS = 10;
/** With less, another process would only take time from the rest. */
const ROOM_CORES = 0.75;
export const ABSENT_BEATS = 3;
const SPARE_BEATS = 300;

const loadOf = ({ calls, arriving }: WorkerLoad) => calls.length + arriving;

const isFull = (worker: WorkerLoad) =>
  loadOf(worker) >= (worker.utilisation > FULL_UTILISATION ? FEWEST_FULL_CALLS : FULL_CALLS);

const isPresent = ({ silentBeats }: WorkerLoad) => silentBeats < ABSENT_BEATS;

/** Those that fit, or all of them if none does. */
function preferring<Worker>(workers: readonly Worker[], fits: (worker: Worker) => boolean): readonly Worker[] {
  return workers.some(fits) ? workers.filter(fits) : workers;
}

/** One worker takes every webhook, page and request, so that their limits are counted in one place. */
export function frontOf<Worker extends WorkerLoad>(workers: readonly Worker[]): Worker | undefined {
  return preferring(preferring(workers, isPresent), ({ isLeaving }) => !isLeaving)[0];
}

/** Calls are shared among the first `least` workers that have room, so that the others can fall idle and end. */
export function workerForCall<Worker extends WorkerLoad>(workers: readonly Worker[], least: number) {
  const able = preferring(preferring(workers, isPresent), ({ isLeaving, reloads }) => !isLeaving && !reloads);
  const open = able.filter((worker) => !isFull(worker)).slice(0, least);
  return (open.length ? open : able).toSorted((a, b) => loadOf(a) - loadOf(b))[0];
}

export function needsWorker(workers: readonly WorkerLoad[], least: number, most: number, idleCores: number): boolean {
  const staying = workers.filter(({ isLeaving }) => !isLeaving);
  const needsHelp = (worker: WorkerLoad) => (idleCores >= ROOM_CORES ? isFull(worker) : loadOf(worker) >= FULL_CALLS);
  return staying.length < least || (staying.length < most && staying.every(needsHelp));
}

/** One that has long had nothing to do, while the others have room. */
export function spareWorker<Worker extends WorkerLoad>(workers: readonly Worker[], least: number): Worker | undefined {
  const staying = workers.filter(({ isLeaving }) => !isLeaving);
  const spare = staying.slice(least).findLast(({ idleBeats }) => idleBeats >= SPARE_BEATS);
  return staying.some((other) => other !== spare && !isFull(other)) ? spare : undefined;
}
