// How far a call had got when its journal stops.
import { standingDialog } from "../../call/reply.ts";
import { cut } from "../../dialog/history.ts";
import { callbackNote } from "../../dialog/notes.ts";
import type { Engine } from "../../runtime/chart.ts";
import type { CallSummary, Definition, InboxEntry } from "../../runtime/records.ts";
import { summaryOf } from "../../runtime/summary.ts";
import { type Recording, stepsOf } from "./recording.ts";
import { Rerun } from "./rerun.ts";

export interface LastKnown {
  summary: CallSummary;
  caller: Pick<InboxEntry, "name" | "phone" | "slots">;
}

const reason = "server-fault";

export function lastKnown({ machine }: Engine, { header, journal }: Recording, definition?: Definition): LastKnown {
  const endedAt = new Date(Date.parse(header.startedAt) + (journal.at(-1)?.atMs ?? 0)).toISOString();
  if (!definition) {
    const summary = { endedAt, reason, outcome: null, outcomes: [], language: "", slots: {}, transcript: [] };
    return { summary, caller: { name: null, phone: header.from, slots: {} } };
  }
  const rerun = new Rerun(machine, header, definition);
  for (const { event, atMs } of stepsOf(journal)) rerun.take(event, atMs);
  const call = rerun.snapshot.context;
  const dialog = cut(call.hearing?.words ? standingDialog(call) : call.dialog, call.playback.heard);
  const { name, phone, slots } = callbackNote(dialog, header.from, "");
  return { summary: { ...summaryOf({ ...call, dialog }, endedAt), reason }, caller: { name, phone, slots } };
}
