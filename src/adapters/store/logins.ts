// Who may open the studio. Only a hash of each key is stored.
import { createHash, randomBytes } from "node:crypto";
import type { Database } from "./tables.ts";

export interface Login {
  id: string;
  /** The one agent that it sees, or null for all. */
  agent: string | null;
  createdAt: string;
}

export interface Logins {
  /** Returns its id. */
  addLogin(key: string, agent: string | null): Promise<string>;
  /** A running node's own key counts as one that sees every agent. */
  findLogin(key: string): Promise<Pick<Login, "agent"> | undefined>;
  /** Oldest first. */
  listLogins(): Promise<Login[]>;
  /** False if there was none. */
  removeLogin(id: string): Promise<boolean>;
}

export const hashOfKey = (key: string) => createHash("sha256").update(key).digest("hex");

export function logins(db: Database): Logins {
  const all = db.selectFrom("logins").select(["id", "agent", "created_at as createdAt"]);
  return {
    async addLogin(key, agent) {
      const row = { id: randomBytes(4).toString("hex"), key_hash: hashOfKey(key), agent };
      await db
        .insertInto("logins")
        .values({ ...row, created_at: new Date().toISOString() })
        .execute();
      return row.id;
    },
    async findLogin(key) {
      const login = await all.where("key_hash", "=", hashOfKey(key)).executeTakeFirst();
      if (login) return login;
      const node = await db.selectFrom("nodes").select("id").where("key_hash", "=", hashOfKey(key)).executeTakeFirst();
      return node && { agent: null };
    },
    listLogins: () => all.orderBy("created_at").execute(),
    removeLogin: async (id) =>
      (await db.deleteFrom("logins").where("id", "=", id).returning("id").execute()).length > 0,
  };
}
