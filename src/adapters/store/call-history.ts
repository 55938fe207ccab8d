import type {
  CallHeader,
  CallSummary,
  Definition,
  InboxEntry,
  JournalEntry,
  WriteRecord,
} from "../../runtime/records.ts";
import type { CallRow, Database } from "./tables.ts";

export interface StoredCall {
  header: CallHeader;
  /** Null while the call is live, and for good if its process died. */
  summary: CallSummary | null;
}

export interface CallWithWrites extends StoredCall {
  /** In the order they were first saved. */
  writes: WriteRecord[];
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
  /** Newest first. */
  listInbox(): Promise<InboxEntry[]>;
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
      const rows = await db
        .selectFrom("inbox")
        .selectAll()
        .orderBy("created_at", "desc")
        .orderBy("id", "desc")
        .execute();
      return rows.map((row) => ({
        id: row.id,
        callId: row.call_id,
        agent: row.agent,
        createdAt: row.created_at,
        kind: row.kind,
        ...JSON.parse(row.details),
      }));
    },
  };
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
