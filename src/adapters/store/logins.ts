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
  findLogin(key: string): Promise<Login | undefined>;
  /** Oldest first. */
  listLogins(): Promise<Login[]>;
  /** False if there was none. */
  removeLogin(id: string): Promise<boolean>;
}

const hashOf = (key: string) => createHash("sha256").update(key).digest("hex");

export function logins(db: Database): Logins {
  const all = db.selectFrom("logins").select(["id", "agent", "created_at as createdAt"]);
  return {
    async addLogin(key, agent) {
      const row = { id: randomBytes(4).toString("hex"), key_hash: hashOf(key), agent };
      await db
        .insertInto("logins")
        .values({ ...row, created_at: new Date().toISOString() })
        .execute();
      return row.id;
    },
    findLogin: (key) => all.where("key_hash", "=", hashOf(key)).executeTakeFirst(),
    listLogins: () => all.orderBy("created_at").execute(),
    removeLogin: async (id) =>
      (await db.deleteFrom("logins").where("id", "=", id).returning("id").execute()).length > 0,
  };
}
