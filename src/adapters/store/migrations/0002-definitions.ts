import type { Migration } from "kysely";
import { key, required } from "./columns.ts";

export const definitions: Migration = {
  async up({ schema }) {
    await schema
      .createTable("definitions")
      .addColumn("hash", "text", key)
      .addColumn("content", "text", required)
      .execute();
    await schema.alterTable("calls").addColumn("definition_hash", "text").execute();
  },
};
