// The steps of deleting that are SQLite's alone. On any other database they do nothing.
import { SqliteIntrospector, sql } from "kysely";
import type { Database } from "./tables.ts";

const isSqlite = (db: Database) => db.introspection instanceof SqliteIntrospector;

/** Left to itself, SQLite only marks a deleted row's space as free. */
export async function zeroWhatSqliteDeletes(db: Database): Promise<void> {
  if (isSqlite(db)) await sql`pragma secure_delete = on`.execute(db);
}

/** Earlier updates left copies of rows in free space and in the log, so the file is rebuilt and the log emptied. */
export async function purgeSqliteFile(db: Database): Promise<boolean> {
  if (!isSqlite(db)) return false;
  await sql`vacuum`.execute(db);
  const { rows } = await sql<{ busy: number }>`pragma wal_checkpoint(truncate)`.execute(db);
  if (rows[0]?.busy) throw new Error("another process is in the middle of reading it");
  return true;
}
