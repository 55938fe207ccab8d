import { accessSync, constants, existsSync } from "node:fs";
import { dirname } from "node:path";
import { locateStore, openStore } from "../../adapters/store/store.ts";
import type { Agent } from "../../agent/definition.ts";
import { causeOf } from "../../runtime/wiring.ts";
import { type Finding, fault, ok } from "./finding.ts";

/** Opens the store as a server would, but makes none. */
export async function checkDatabase(env: Agent["env"]): Promise<Finding> {
  try {
    const { path, exists } = locateStore(env);
    if (!exists) {
      accessSync(nearestFolder(path), constants.W_OK);
      return ok(`there is no database yet: turno serve will create ${path}`);
    }
    await (await openStore({ env, log: console })).close();
    return ok(`the database opens: ${path}`);
  } catch (error) {
    return fault(`the database: ${causeOf(error)}`);
  }
}

function nearestFolder(path: string): string {
  return existsSync(path) ? path : nearestFolder(dirname(path));
}
