// Opens a database of either kind, creating or upgrading its tables as needed.
import { accessSync, constants } from "node:fs";
import { Kysely, sql } from "kysely";
import { migrate, needsMigration } from "./migrations.ts";
import { postgresLocation } from "./postgres-url.ts";
import { createPrivateFile } from "./private-file.ts";
import { sqliteDialect, useWriteAheadLog } from "./sqlite-dialect.ts";
import type { Database } from "./tables.ts";

export async function openSqlite(path: string): Promise<Database> {
  let db: Database | undefined;
  try {
    createPrivateFile(path);
    // SQLite would open a file that it cannot write, and then fail on every call.
    accessSync(path, constants.W_OK);
    db = new Kysely({ dialect: sqliteDialect(path) });
    // Asked before anything is changed, so that a newer store is left as it was.
    const outdated = await needsMigration(db);
    await useWriteAheadLog(db);
    if (outdated) await migrate(db);
    return db;
  } catch (error) {
    await db?.destroy();
    throw cannotOpen(path, error);
  }
}

/** With `isPatient`, a query may take as long as it needs. */
export async function openPostgres(url: string, { isPatient = false } = {}): Promise<Database> {
  const location = postgresLocation(url);
  const { postgresDialect } = await import("./postgres-dialect.ts");
  const db: Database = new Kysely({ dialect: postgresDialect(url, { isPatient }) });
  try {
    await checkEncoding(db);
    if (await needsMigration(db)) {
      await (await import("./postgres-jobs.ts")).migrateJobs(url);
      // An index on a large table takes minutes, and another process may be making it.
      const patient: Database = new Kysely({ dialect: postgresDialect(url, { isPatient: true }) });
      await migrate(patient).finally(() => patient.destroy());
    }
    return db;
  } catch (error) {
    await db.destroy();
    throw cannotOpen(location, error);
  }
}

/** In any other, the first caller with a name outside it would lose their message. */
async function checkEncoding(db: Database): Promise<void> {
  const { rows } = await sql<{ server_encoding: string }>`show server_encoding`.execute(db);
  const encoding = rows[0]?.server_encoding;
  if (encoding !== "UTF8") throw new Error(`its encoding is ${encoding}. Create the database with the encoding UTF8.`);
}

function cannotOpen(location: string, cause: unknown): Error {
  return new Error(`Cannot open the store at ${location}: ${(cause as Error).message}`, { cause });
}
