// Reads the inbox. A caller's confirmation is listed only if it could not be sent.
import type { Page } from "../../insight/views/session.ts";
import type { InboxEntry } from "../../runtime/records.ts";
import { countOf, newest, pageOf, type Search, valuesIn } from "./pages.ts";
import type { Database, InboxRow } from "./tables.ts";

export interface FailedDelivery {
  to: string;
  cause: string;
  attempts: number;
}

export interface ListedEntry extends InboxEntry {
  /** The deliveries that were given up, if any were. */
  failures?: FailedDelivery[];
  /** When the owner marked it as dealt with. */
  doneAt?: string | null;
}

export interface InboxFilter extends Search {
  agent?: string;
  kind?: InboxEntry["kind"];
  state?: "open" | "done";
}

export interface Inbox {
  /** All but the bookings, newest first. */
  listInbox(): Promise<ListedEntry[]>;
  pageOfInbox(filter: InboxFilter, size?: number): Promise<Page<ListedEntry>>;
  /** False if there is no such entry, or it is not this agent's. */
  markDone(id: string, isDone: boolean, agent?: string): Promise<boolean>;
}

export function inbox(db: Database): Inbox {
  const failed = db.selectFrom("outbox").where("state", "=", "failed");

  async function pageOfInbox({ agent, kind, state, ...search }: InboxFilter, size?: number) {
    let chosen = db
      .selectFrom("inbox")
      .where((eb) => eb.or([eb("kind", "!=", "confirmation"), eb("id", "in", failed.select("entry_id"))]));
    if (agent !== undefined) chosen = chosen.where("agent", "=", agent);
    if (kind) chosen = chosen.where("kind", "=", kind);
    if (state) chosen = chosen.where("done_at", state === "open" ? "is" : "is not", null);
    const page = await pageOf<InboxRow>(
      {
        fetch: (before, limit) => newest(chosen.selectAll(), "created_at", before, limit),
        count: () => countOf(chosen),
        placeOf: ({ created_at, id }) => [created_at, id],
        textOf: ({ agent, kind, details }) => valuesIn([agent, kind, JSON.parse(details)]),
      },
      search,
      size,
    );
    const failures = new Map<string, FailedDelivery[]>();
    for (const { entry_id, label, cause, attempts } of await failed.selectAll().orderBy("label").execute())
      failures.set(entry_id, [...(failures.get(entry_id) ?? []), { to: label, cause: cause ?? "", attempts }]);
    const rows = page.rows.map((row) => ({
      ...inboxEntry(row),
      ...(failures.has(row.id) && { failures: failures.get(row.id) }),
      doneAt: row.done_at,
    }));
    return { ...page, rows };
  }

  return {
    pageOfInbox,
    async listInbox() {
      const { rows } = await pageOfInbox({}, Infinity);
      return rows.flatMap(({ doneAt, ...entry }) =>
        entry.kind === "booking" ? [] : { ...entry, ...(doneAt && { doneAt }) },
      );
    },
    async markDone(id, isDone, agent) {
      const changed = await db
        .updateTable("inbox")
        .set({ done_at: isDone ? new Date().toISOString() : null })
        .where((eb) => eb.and({ id, agent }))
        .returning("id")
        .execute();
      return changed.length > 0;
    },
  };
}

export function inboxEntry({ id, call_id, agent, created_at, kind, details }: InboxRow): InboxEntry {
  return { id, callId: call_id, agent, createdAt: created_at, kind, ...JSON.parse(details) };
}
