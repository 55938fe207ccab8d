import type { Migration } from "kysely";
import { key, required } from "./columns.ts";

// There are no foreign keys, so that a message is kept even when its call's row could not be written.
export const callsInboxCalendar: Migration = {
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
};
