import type { Agent } from "../../agent/definition.ts";
import type { Log } from "../../runtime/ports.ts";
import type { CallRecords } from "../../runtime/records.ts";
import type { Store } from "../store/store.ts";

export const withDeliveries = async (store: Store, _agent: Agent, _log: Log): Promise<CallRecords> => store;
