import { type ColumnDefinitionBuilder, DEFAULT_MIGRATION_TABLE, type Migration, Migrator, sql } from "kysely";
import type { Database } from "./tables.ts";

const required = (column: ColumnDefinitionBuilder) => column.notNull();
const key = (column: ColumnDefinitionBuilder) => column.notNull().primaryKey();

/** Run in order of name. A released migration never changes: add another. */
const migrations: Record<string, Migration> = {
  // There are no foreign keys, so that a message is kept even when its call's row could not be written.
  "0001-calls-inbox-calendar": {
    async up({ schema }) {
      await schema
        .createTable("calls")
        .addColumn("id", "text", key)
        .addColumn("agent", "text", required)
        .addColumn("line", "text", required)
        .addColumn("from_number", "text")
        .addColumn("to_number", "text")
        .addColumn("started_at", "text", required)
        .addColumn("versions", "text", required)
        .addColumn("ended_at", "text")
        .addColumn("reason", "text")
        .addColumn("outcome", "text")
        .addColumn("details", "text")
        .execute();
      await schema.createIndex("calls_by_start").on("calls").columns(["started_at", "id"]).execute();

      await schema
        .createTable("journal")
        .addColumn("call_id", "text", required)
        .addColumn("ordinal", "integer", required)
        .addColumn("at_ms", "double precision", required)
        .addColumn("kind", "text", required)
        .addColumn("body", "text", required)
        .addPrimaryKeyConstraint("journal_key", ["call_id", "ordinal"])
        .execute();

      await schema
        .createTable("writes")
        .addColumn("idempotency_key", "text", key)
        .addColumn("call_id", "text", required)
        .addColumn("ordinal", "integer", required)
        .addColumn("tool", "text", required)
        .addColumn("args", "text", required)
        .addColumn("result", "text")
        .execute();
      await schema.createIndex("writes_by_call").on("writes").columns(["call_id", "ordinal"]).execute();

      await schema
        .createTable("inbox")
        .addColumn("id", "text", key)
        .addColumn("call_id", "text", required)
        .addColumn("agent", "text", required)
        .addColumn("kind", "text", required)
        .addColumn("created_at", "text", required)
        .addColumn("details", "text", required)
        .execute();
      await schema.createIndex("inbox_by_creation").on("inbox").columns(["created_at", "id"]).execute();

      await schema.createTable("calendars").addColumn("agent", "text", key).execute();
      await schema
        .createTable("bookings")
        .addColumn("id", "text", key)
        .addColumn("agent", "text", required)
        .addColumn("idempotency_key", "text", required)
        .addColumn("day", "text", required)
        .addColumn("time", "text", required)
        .addColumn("starts_at", "text", required)
        .addColumn("ends_at", "text", required)
        .addColumn("created_at", "text", required)
        .addColumn("details", "text", required)
        .addUniqueConstraint("bookings_once", ["agent", "idempotency_key"])
        .execute();
      await schema.createIndex("bookings_by_end").on("bookings").columns(["agent", "ends_at"]).execute();
    },
  },

  "0002-definitions": {
    async up({ schema }) {
      await schema
        .createTable("definitions")
        .addColumn("hash", "text", key)
        .addColumn("content", "text", required)
        .execute();
      await schema.alterTable("calls").addColumn("definition_hash", "text").execute();
    },
  },
};

/** Only reads. Throws if a newer Turno made the store. */
export async function needsMigration(db: Database): Promise<boolean> {
  const tables = await db.introspection.getTables({ withInternalKyselyTables: true });
  if (!tables.some(({ name }) => name === DEFAULT_MIGRATION_TABLE)) return true;
  const { rows } = await sql<{ name: string }>`select name from ${sql.table(DEFAULT_MIGRATION_TABLE)}`.execute(db);
  const unknown = rows.find(({ name }) => !Object.hasOwn(migrations, name));
  if (unknown) {
    throw new Error(
      `it was made by a newer version of Turno (migration ${JSON.stringify(unknown.name)}). ` +
        "Upgrade Turno, or set TURNO_DATA to another folder.",
    );
  }
  return rows.length < Object.keys(migrations).length;
}

export async function migrate(db: Database): Promise<void> {
  const { error } = await new Migrator({ db, provider: { getMigrations: async () => migrations } }).migrateToLatest();
  if (error) throw error;
}
