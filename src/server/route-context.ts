import type { Log } from "../runtime/ports.ts";
import type { Receptionist } from "../runtime/receptionist.ts";
import type { Cluster } from "./cluster/cluster.ts";
import type { Limits } from "./limits.ts";
import type { Switchboard } from "./switchboard.ts";

/** What every group of routes is given. */
export interface RouteContext {
  receptionists: readonly Receptionist[];
  switchboard: Switchboard;
  cluster: Cluster;
  /** The server as the world reaches it, with no trailing slash. Known once the server listens. */
  publicUrl(): string;
  limits: Limits;
  log: Log;
}
