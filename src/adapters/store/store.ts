import { accessSync, constants, mkdirSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { Kysely } from "kysely";
import type { Log } from "../../runtime/ports.ts";
import { type Bookings, bookings } from "./bookings.ts";
import { type CallHistory, callHistory } from "./call-history.ts";
import { callRecords, type StoredRecords } from "./call-records.ts";
import { type Deliveries, deliveries } from "./deliveries.ts";
import { type Erasure, erasure } from "./erasure.ts";
import { type Inbox, inbox } from "./inbox.ts";
import { type Logins, logins } from "./logins.ts";
import { type Mentions, mentions } from "./mentions.ts";
import { migrate, needsMigration } from "./migrations.ts";
import { type NotedCalls, notedCalls } from "./noted-calls.ts";
import { createPrivateFile } from "./private-file.ts";
import { sqliteDialect, useWriteAheadLog } from "./sqlite-dialect.ts";
import type { Database } from "./tables.ts";
import { WriteQueue } from "./write-queue.ts";

type Env = Record<string, string | undefined>;

export interface Store
  extends StoredRecords,
    CallHistory,
    NotedCalls,
    Inbox,
    Bookings,
    Deliveries,
    Logins,
    Erasure,
    Mentions {
  /** Has `close` wait for this, which may still use the store and must not reject. */
  beforeClose(finish: () => Promise<void>): void;
  /** Writes what is waiting, then releases the file and the thread. */
  close(): Promise<void>;
}

/** Opens the store under `TURNO_DATA`, creating or upgrading it as needed. */
export async function openStore({ env, log }: { env: Env; log: Log }): Promise<Store> {
  const path = storePath(env);
  dataFolder(env);
  const db = await openDatabase(path).catch((error) => {
    throw pathError("open the store", path, error);
  });
  const queue = new WriteQueue(db, log);
  const finishers: (() => Promise<void>)[] = [];
  return {
    ...callRecords(queue),
    ...callHistory(db),
    ...notedCalls(db),
    ...inbox(db),
    ...logins(db),
    ...erasure(db),
    ...mentions(db),
    ...bookings(db),
    ...deliveries(db),
    beforeClose: (finish) => void finishers.push(finish),
    async close() {
      if (finishers.length > 0) {
        await queue.flush();
        await Promise.all(finishers.map((finish) => finish()));
      }
      await queue.close();
      await db.destroy();
    },
  };
}

/** The folder that holds Turno's data. If it is missing it is created, for its owner alone. */
export function dataFolder(env: Env): string {
  const folder = folderPath(env);
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
  } catch (error) {
    throw pathError("create the data folder", folder, error);
  }
  return folder;
}

/** Where the store is or would be, and which of the two. Creates nothing. */
export function locateStore(env: Env): { path: string; exists: boolean } {
  const path = storePath(env);
  return { path, exists: statSync(path, { throwIfNoEntry: false }) !== undefined };
}

function folderPath(env: Env): string {
  return resolve(env.TURNO_DATA || ".turno");
}

function storePath(env: Env): string {
  if (env.DATABASE_URL) {
    throw new Error(
      "DATABASE_URL is set, but this version of Turno stores in SQLite only. Unset it to use TURNO_DATA.",
    );
  }
  return join(folderPath(env), "turno.db");
}

async function openDatabase(path: string): Promise<Database> {
  createPrivateFile(path);
  // SQLite would open a file that it cannot write, and then fail on every call.
  accessSync(path, constants.W_OK);
  const db: Database = new Kysely({ dialect: sqliteDialect(path) });
  try {
    // Asked before anything is changed, so that a newer store is left as it was.
    const outdated = await needsMigration(db);
    await useWriteAheadLog(db);
    if (outdated) await migrate(db);
    return db;
  } catch (error) {
    await db.destroy();
    throw error;
  }
}

function pathError(attempt: string, path: string, cause: unknown): Error {
  return new Error(`Cannot ${attempt} at ${path}: ${(cause as Error).message}`, { cause });
}
