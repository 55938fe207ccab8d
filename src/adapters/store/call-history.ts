import type {
  CallHeader,
  CallSummary,
  Definition,
  InboxEntry,
  JournalEntry,
  WriteRecord,
} from "../../runtime/records.ts";
import type { CallRow, Database, InboxRow } from "./tables.ts";

export interface StoredCall {
  header: CallHeader;
  /** Null while the call is live, and for good if its process died. */
  summary: CallSummary | null;
}

export interface CallWithWrites extends StoredCall {
  /** In the order they were first saved. */
  writes: WriteRecord[];
}

export interface FailedDelivery {
  to: string;
  cause: string;
  attempts: number;
}

export interface ListedEntry extends InboxEntry {
  /** The deliveries that were given up, if any were. */
  failures?: FailedDelivery[];
}

/** Reads what has been committed. A live call's last journal entries may still be waiting for their batch. */
export interface CallHistory {
  /** Newest first. All of them unless there is a limit. */
  listCalls(options?: { limit?: number }): Promise<StoredCall[]>;
  /** The first few ids that begin this way, in order. */
  findCallIds(prefix: string): Promise<string[]>;
  readCall(id: string): Promise<CallWithWrites | undefined>;
  readJournal(id: string): Promise<JournalEntry[]>;
  /** The script and settings that the call ran with, if they were stored. */
  readDefinition(id: string): Promise<Definition | undefined>;
  /** Newest first. A caller's confirmation is listed only if it could not be sent. */
  listInbox(): Promise<ListedEntry[]>;
}

export function callHistory(db: Database): CallHistory {
  return {
    async listCalls({ limit } = {}) {
      const all = db.selectFrom("calls").selectAll().orderBy("started_at", "desc").orderBy("id", "desc");
      return (await (limit === undefined ? all : all.limit(limit)).execute()).map(storedCall);
    },

    async findCallIds(prefix) {
      // Not `like`, which has wildcards and ignores case in SQLite alone.
      const rows = await db
        .selectFrom("calls")
        .select("id")
        .where((eb) => eb(eb.fn("substr", ["id", eb.lit(1), eb.lit([...prefix].length)]), "=", prefix))
        .orderBy("id")
        .limit(5)
        .execute();
      return rows.map(({ id }) => id);
    },

    async readCall(id) {
      const call = await db.selectFrom("calls").selectAll().where("id", "=", id).executeTakeFirst();
      if (!call) return undefined;
      const rows = await db.selectFrom("writes").selectAll().where("call_id", "=", id).orderBy("ordinal").execute();
      const writes = rows.map((row) => ({
        callId: row.call_id,
        idempotencyKey: row.idempotency_key,
        tool: row.tool,
        args: JSON.parse(row.args),
        result: row.result === null ? null : JSON.parse(row.result),
      }));
      return { ...storedCall(call), writes };
    },

    async readJournal(id) {
      const rows = await db.selectFrom("journal").selectAll().where("call_id", "=", id).orderBy("ordinal").execute();
      return rows.map((row) => ({ index: row.ordinal, atMs: row.at_ms, kind: row.kind, body: JSON.parse(row.body) }));
    },

    async readDefinition(id) {
      const row = await db
        .selectFrom("calls")
        .innerJoin("definitions", "definitions.hash", "calls.definition_hash")
        .select("content")
        .where("id", "=", id)
        .executeTakeFirst();
      return row && JSON.parse(row.content);
    },

    async listInbox() {
      const failed = db.selectFrom("outbox").where("state", "=", "failed");
      const rows = await db
        .selectFrom("inbox")
        .selectAll()
        .where((eb) => eb.or([eb("kind", "!=", "confirmation"), eb("id", "in", failed.select("entry_id"))]))
        .orderBy("created_at", "desc")
        .orderBy("id", "desc")
        .execute();
      const failures = new Map<string, FailedDelivery[]>();
      for (const { entry_id, label, cause, attempts } of await failed.selectAll().orderBy("label").execute())
        failures.set(entry_id, [...(failures.get(entry_id) ?? []), { to: label, cause: cause ?? "", attempts }]);
      return rows.map((row) => ({
        ...inboxEntry(row),
        ...(failures.has(row.id) && { failures: failures.get(row.id) }),
      }));
    },
  };
}

export function inboxEntry({ id, call_id, agent, created_at, kind, details }: InboxRow): InboxEntry {
  return { id, callId: call_id, agent, createdAt: created_at, kind, ...JSON.parse(details) };
}

function storedCall(row: CallRow): StoredCall {
  return {
    header: {
      id: row.id,
      agent: row.agent,
      line: row.line,
      from: row.from_number,
      to: row.to_number,
      startedAt: row.started_at,
      versions: JSON.parse(row.versions),
    },
    summary:
      row.details === null
        ? null
        : { endedAt: row.ended_at, reason: row.reason, outcome: row.outcome, ...JSON.parse(row.details) },
  };
}
