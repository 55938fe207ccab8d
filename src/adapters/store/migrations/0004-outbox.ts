import type { Migration } from "kysely";
import { key, required } from "./columns.ts";

export const outbox: Migration = {
  async up({ schema }) {
    await schema
      .createTable("outbox")
      .addColumn("id", "text", key)
      .addColumn("entry_id", "text", required)
      .addColumn("agent", "text", required)
      .addColumn("route", "text", required)
      .addColumn("label", "text", required)
      .addColumn("state", "text", required)
      .addColumn("attempts", "integer", required)
      .addColumn("due_at", "text", required)
      .addColumn("cause", "text")
      .execute();
    await schema.createIndex("outbox_by_state").on("outbox").columns(["state", "agent", "due_at"]).execute();
  },
};
