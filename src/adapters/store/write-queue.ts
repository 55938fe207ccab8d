import type { Log } from "../../runtime/ports.ts";
import type { Database, JournalRow } from "./tables.ts";

/** The longest that a journal entry waits for its batch. */
const BATCH_MS = 200;
/** Building a statement holds the event loop, so each is kept small. */
const ROWS_PER_INSERT = 200;
/** How much may wait, in characters. The journal is refused first, which leaves room for messages and writes. */
const JOURNAL_LIMIT = 32_000_000;
const TOTAL_LIMIT = 64_000_000;
/** What a record weighs besides its JSON. */
const RECORD_OVERHEAD = 200;

export interface Change {
  /** The characters of JSON that it holds. */
  size: number;
  apply(db: Database): Promise<unknown>;
}

type Waiting = { callId: string; size: number } & (
  | { row: JournalRow }
  | { apply: Change["apply"]; resolve(): void; reject(error: unknown): void }
);

/**
 * Writes records in the order they came, many to a transaction. A record that fails costs only itself.
 * Each comes as a function, called at once, so that one that cannot be serialised fails like any other.
 */
export class WriteQueue {
  readonly #db: Database;
  readonly #log: Log;
  /** The calls with a loss logged since the last batch: a full disk must not flood the log. */
  readonly #reported = new Set<string>();
  #waiting: Waiting[] = [];
  #size = 0;
  #timer: NodeJS.Timeout | undefined;
  #lastFlush: Promise<void> = Promise.resolve();
  #closed = false;

  constructor(db: Database, log: Log) {
    this.#db = db;
    this.#log = log;
  }

  /** Goes with the next batch. Never throws. */
  append(callId: string, serialise: () => JournalRow): void {
    try {
      const row = serialise();
      this.#admit({ callId, size: row.body.length, row }, JOURNAL_LIMIT);
    } catch (error) {
      this.#reportJournalLoss(callId, error);
    }
    this.#flushSoon();
  }

  /** Goes now, after all that is waiting. Resolves once it is committed. */
  commit(callId: string, serialise: () => Change): Promise<void> {
    const committed = this.commitSoon(callId, serialise);
    void this.flush();
    return committed;
  }

  /** The same, with the next batch. */
  async commitSoon(callId: string, serialise: () => Change): Promise<void> {
    try {
      await new Promise<void>((resolve, reject) => {
        this.#admit({ callId, ...serialise(), resolve, reject }, TOTAL_LIMIT);
        this.#flushSoon();
      });
    } catch (error) {
      this.#log.error({ callId, err: error }, "A call's record could not be stored");
      throw error;
    }
  }

  /** Resolves once all that is waiting now has been written or has failed. */
  flush(): Promise<void> {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#lastFlush = this.#lastFlush.then(async () => {
      const batch = this.#waiting;
      this.#waiting = [];
      if (batch.length > 0) await this.#write(batch);
      for (const { size } of batch) this.#size -= size + RECORD_OVERHEAD;
      this.#reported.clear();
    });
    return this.#lastFlush;
  }

  close(): Promise<void> {
    this.#closed = true;
    return this.flush();
  }

  #flushSoon(): void {
    this.#timer ??= setTimeout(() => this.flush(), BATCH_MS).unref();
  }

  #admit(record: Waiting, limit: number): void {
    if (this.#closed) throw new Error("the store is closed");
    const size = this.#size + record.size + RECORD_OVERHEAD;
    if (size > limit) throw new Error(`the store's queue is full: over ${limit} characters would be waiting`);
    this.#size = size;
    this.#waiting.push(record);
  }

  async #write(batch: readonly Waiting[]): Promise<void> {
    let began = false;
    try {
      await this.#db.transaction().execute((transaction) => {
        began = true;
        return applyAll(transaction, batch);
      });
      for (const record of batch) if ("resolve" in record) record.resolve();
    } catch (error) {
      // Halving finds the records at fault. If the transaction never began, none of them is.
      if (began && batch.length > 1) {
        const half = Math.ceil(batch.length / 2);
        await this.#write(batch.slice(0, half));
        await this.#write(batch.slice(half));
        return;
      }
      for (const record of batch) {
        if ("reject" in record) record.reject(error);
        else this.#reportJournalLoss(record.callId, error);
      }
    }
  }

  #reportJournalLoss(callId: string, error: unknown): void {
    if (this.#reported.has(callId)) return;
    this.#reported.add(callId);
    this.#log.error({ callId, err: error }, "Part of a call's journal could not be stored");
  }
}

/** The batch lands as one, so its journal rows can share statements. */
async function applyAll(db: Database, batch: readonly Waiting[]): Promise<void> {
  const rows = batch.filter((record) => "row" in record).map(({ row }) => row);
  for (let start = 0; start < rows.length; start += ROWS_PER_INSERT) {
    const some = rows.slice(start, start + ROWS_PER_INSERT);
    await db.insertInto("journal").values(some).execute();
  }
  for (const record of batch) if ("apply" in record) await record.apply(db);
}
