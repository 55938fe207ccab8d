import type { Migration } from "kysely";
import { required } from "./columns.ts";

export const diaries: Migration = {
  async up({ schema }) {
    await schema
      .alterTable("bookings")
      .addColumn("diary", "text", (column) => required(column).defaultTo(""))
      .execute();
    await schema.alterTable("bookings").addColumn("kind", "text").execute();
    await schema.alterTable("calendars").addColumn("held_by", "text").execute();
    await schema.alterTable("calendars").addColumn("held_until", "text").execute();
    await schema
      .createTable("cancellations")
      .addColumn("agent", "text", required)
      .addColumn("id", "text", required)
      .addPrimaryKeyConstraint("cancellations_key", ["agent", "id"])
      .execute();
  },
};
