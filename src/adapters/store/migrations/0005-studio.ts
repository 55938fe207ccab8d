import { type Migration, sql } from "kysely";
import { key, required } from "./columns.ts";

export const studio: Migration = {
  async up({ schema }) {
    await schema
      .createTable("logins")
      .addColumn("id", "text", key)
      .addColumn("key_hash", "text", (column) => column.notNull().unique())
      .addColumn("agent", "text")
      .addColumn("created_at", "text", required)
      .execute();
    await schema.alterTable("inbox").addColumn("done_at", "text").execute();
    await schema.createIndex("inbox_by_agent").on("inbox").columns(["agent", "created_at", "id"]).execute();
    await schema.createIndex("calls_by_agent").on("calls").columns(["agent", "started_at", "id"]).execute();
    await schema
      .createIndex("journal_notes")
      .on("journal")
      .columns(["call_id", "ordinal"])
      .where(sql.ref("kind"), "=", "note")
      .execute();
  },
};
