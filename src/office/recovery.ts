// Ends the calls that a dead server left open, and tells each one's owner.
import type { Store } from "../adapters/store/store.ts";
import type { ToolResult } from "../dialog/work.ts";
import type { Log } from "../runtime/ports.ts";
import type { WriteRecord } from "../runtime/records.ts";
import type { LastKnown } from "../simulation/replay/last-known.ts";
import type { Desk } from "./desk.ts";

const BATCH = 20;
const WHY = "The server died during the call.";
const UNKNOWN: ToolResult = { status: "unknown", error: { status: null, message: "the server died meanwhile" } };

interface Parts {
  store: Store;
  desks: readonly Desk[];
  lastKnown(callId: string): Promise<LastKnown>;
  log: Log;
}

/** Every step is harmless to repeat, so nodes may race at it, and one may die at it too. */
export async function recoverLostCalls({ store, desks, lastKnown, log }: Parts): Promise<void> {
  const names = desks.map(({ name }) => name);
  for (let ids = await store.lostCalls(names, BATCH); ids.length; ids = await store.lostCalls(names, BATCH)) {
    for (const id of ids) {
      const call = await store.readCall(id);
      if (!call) continue;
      const { agent } = call.header;
      const { summary, caller } = await lastKnown(id);
      const writes = call.writes.map((write) => ({ ...write, result: write.result ?? UNKNOWN }));
      for (const write of writes) if (write.result === UNKNOWN) await store.saveWrite(write);
      const text = [WHY, ...writes.map(accountOf)].filter(Boolean).join(" ");
      const entry = { id: `${id}-lost`, callId: id, agent, createdAt: new Date().toISOString() };
      await desks.find(({ name }) => name === agent)?.addToInbox({ ...entry, kind: "callback", text, ...caller });
      await store.closeLostCall(id, summary);
      log.warn({ call: id, agent }, "Ended a call that a dead server left open");
    }
  }
}

function accountOf({ tool, args, result }: WriteRecord): string {
  const write = `${tool} ${JSON.stringify(args)}`;
  if (result?.status === "done") return `${write} went through, but the caller may not have heard so.`;
  return result?.status === "unknown" ? `It is unknown whether ${write} went through.` : "";
}
