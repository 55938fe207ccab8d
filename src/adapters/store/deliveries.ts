// The outbox's rows. Each change names the row as it was last read, so of two processes only one can make it.
import type { InboxEntry } from "../../runtime/records.ts";
import { inboxEntry } from "./inbox.ts";
import type { Database, OutboxRow } from "./tables.ts";

export type NewDelivery = Pick<OutboxRow, "id" | "route" | "label"> & {
  /** Why it cannot be sent at all. It is then stored as failed. */
  cause?: string;
};

export interface Delivery extends Pick<OutboxRow, "id" | "label" | "state" | "attempts"> {
  entry: InboxEntry;
}

export type DeliveryChange = Pick<OutboxRow, "state"> & Partial<Pick<OutboxRow, "attempts" | "due_at" | "cause">>;

export interface Deliveries {
  /** The agent's routes that have a delivery due by then. */
  dueRoutes(agent: string, by: Date): Promise<string[]>;
  /** The longest due first. One that is `sending` was left by a process that died. */
  dueDeliveries(agent: string, route: string, by: Date, limit: number): Promise<Delivery[]>;
  /** False if another process changed it first. */
  changeDelivery(known: Delivery, change: DeliveryChange): Promise<boolean>;
}

export function deliveries(db: Database): Deliveries {
  const due = (agent: string, by: Date) =>
    db
      .selectFrom("outbox")
      .where("state", "in", ["waiting", "sending"])
      .where("outbox.agent", "=", agent)
      .where("due_at", "<=", by.toISOString());

  return {
    async dueRoutes(agent, by) {
      const rows = await due(agent, by).select("route").distinct().execute();
      return rows.map(({ route }) => route);
    },

    async dueDeliveries(agent, route, by, limit) {
      const rows = await due(agent, by)
        .where("route", "=", route)
        .innerJoin("inbox", "inbox.id", "outbox.entry_id")
        .selectAll("inbox")
        .select(["outbox.id as delivery", "label", "state", "attempts"])
        .orderBy("due_at")
        .limit(limit)
        .execute();
      return rows.map(({ delivery, label, state, attempts, ...row }) => ({
        id: delivery,
        label,
        state,
        attempts,
        entry: inboxEntry(row),
      }));
    },

    async changeDelivery({ id, state, attempts }, change) {
      const changed = await db
        .updateTable("outbox")
        .set(change)
        .where((eb) => eb.and({ id, state, attempts }))
        .returning("id")
        .execute();
      return changed.length > 0;
    },
  };
}

/** Due by the machine's clock, since an entry's own time may be a rehearsal's. */
export function outboxRow(entry: Pick<InboxEntry, "id" | "agent">, { cause, ...delivery }: NewDelivery): OutboxRow {
  return {
    ...delivery,
    entry_id: entry.id,
    agent: entry.agent,
    state: cause ? "failed" : "waiting",
    attempts: 0,
    due_at: new Date().toISOString(),
    cause: cause ?? null,
  };
}
