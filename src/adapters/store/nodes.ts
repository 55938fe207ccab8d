// The servers that use this store, and the calls that a dead one left open.
import { hashOfKey } from "./logins.ts";
import type { Database } from "./tables.ts";

export interface NodeStatus {
  /** Where the other nodes reach it. */
  url: string;
  publicUrl: string;
  hasRoom: boolean;
  /** Its live calls, by the name of each agent that it serves. */
  calls: { readonly [agent: string]: number };
}

export interface StoredNode {
  id: string;
  /** Its machine and port, which no two live nodes share. */
  seat: string;
  /** Grows for as long as it lives. */
  beats: number;
  status: NodeStatus;
}

export interface Nodes {
  /** With its operator's key, which then opens the studio on every node. */
  saveNode(node: StoredNode, key?: string): Promise<void>;
  listNodes(): Promise<StoredNode[]>;
  /** Not if it has beaten since. */
  removeNode(node: Pick<StoredNode, "id" | "beats">): Promise<void>;
  /** The ids of these agents' calls that have no end, and whose node has been removed. */
  lostCalls(agents: readonly string[], limit: number): Promise<string[]>;
}

export function nodes(db: Database): Nodes {
  return {
    async saveNode({ status, ...node }, key) {
      const row = { ...node, status: JSON.stringify(status), key_hash: key ? hashOfKey(key) : null };
      await db
        .insertInto("nodes")
        .values(row)
        .onConflict((conflict) => conflict.column("id").doUpdateSet(row))
        .execute();
    },

    async listNodes() {
      const rows = await db.selectFrom("nodes").select(["id", "seat", "beats", "status"]).orderBy("id").execute();
      return rows.map((row) => ({ ...row, status: JSON.parse(row.status) }));
    },

    async removeNode({ id, beats }) {
      await db.deleteFrom("nodes").where("id", "=", id).where("beats", "<=", beats).execute();
    },

    async lostCalls(agents, limit) {
      const rows = await db
        .selectFrom("calls")
        .select("id")
        .where("ended_at", "is", null)
        .where("node", "is not", null)
        .where("node", "not in", db.selectFrom("nodes").select("id"))
        .where("agent", "in", agents)
        .limit(limit)
        .execute();
      return rows.map(({ id }) => id);
    },
  };
}
