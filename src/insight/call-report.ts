// How a call went, with nothing that was said in it: every text here is the engine's or the agent's author's.
import type { CallSummary, JournalEntry } from "../runtime/records.ts";
import { isSearchTimeout } from "./search.ts";
import { timelineOf } from "./timeline/timeline.ts";
import type { Reply, Span, Work } from "./views/timeline.ts";

const FAULT_SOURCES = ["recogniser", "model", "voice", "flow"] as const;

export type Incident = { atMs: number } & (
  | { kind: "barge-in"; wasCutOff: boolean }
  | { kind: "fault"; source: (typeof FAULT_SOURCES)[number] | "search" | "line" | "inbox" | "engine" }
  | { kind: "tool-fault"; tool: string; status: "failed" | "unknown" | "timeout" }
);

export interface CallReport extends Pick<CallSummary, "endedAt" | "reason" | "language"> {
  /** The span is the caller's words. A turn has no reply if none sounded. */
  turns: (Span & { reply?: Pick<Reply, "fromMs" | "toMs" | "stages"> })[];
  work: (Span & Pick<Work, "kind" | "result"> & { tool?: string })[];
  incidents: readonly Incident[];
}

/** Bounds the memory of a call that never ends. Its report covers no more. */
const MOST_ENTRIES = 100_000;

/** Takes one call's journal as it is written. */
export class CallReporter {
  readonly #journal: JournalEntry[] = [];
  readonly #incidents: Incident[] = [];
  /** The tools that are running, by request. */
  readonly #tools = new Map<string, string>();

  /** Gives the incident that the entry tells of, if any. */
  take(entry: JournalEntry): Incident | undefined {
    const incident = this.#incidentIn(entry);
    if (entry.kind !== "state" && this.#journal.length < MOST_ENTRIES) {
      this.#journal.push(entry);
      if (incident) this.#incidents.push(incident);
    }
    return incident;
  }

  report({ endedAt, reason, language }: CallSummary): CallReport {
    const { turns, replies, work } = timelineOf(this.#journal);
    const replyAfter = new Map(replies.map(({ fromMs, toMs, stages }) => [fromMs, { fromMs, toMs, stages }]));
    return {
      ...{ endedAt, reason, language },
      turns: turns.map(({ fromMs, toMs }) => ({ fromMs, toMs, reply: replyAfter.get(toMs) })),
      work: work.map(({ kind, label, result, fromMs, toMs }) => ({
        ...{ kind, result, fromMs, toMs },
        // The other kinds' labels are words of the call.
        ...(kind === "tool" && { tool: label }),
      })),
      incidents: this.#incidents,
    };
  }

  #incidentIn({ atMs, body }: JournalEntry): Incident | undefined {
    if (isSearchTimeout(body) || (body.type === "search.done" && body.cause))
      return { atMs, kind: "fault", source: "search" };
    switch (body.type) {
      case "speech.interrupted":
        return { atMs, kind: "barge-in", wasCutOff: body.wasCutOff };
      case "call.fault": {
        const source = FAULT_SOURCES.find((each) => body.cause.startsWith(`${each}:`)) ?? "engine";
        return { atMs, kind: "fault", source };
      }
      case "line.fault":
        return { atMs, kind: "fault", source: "line" };
      case "inbox.failed":
        return { atMs, kind: "fault", source: "inbox" };
      case "engine.fault":
        return { atMs, kind: "fault", source: "engine" };
      case "tool.request":
        return void this.#tools.set(body.id, body.call.tool);
      case "tool.discarded":
        return void this.#tools.delete(body.id);
      case "tool.abort":
      case "tool.settled": {
        const tool = this.#tools.get(body.id);
        const status = body.type === "tool.abort" ? "timeout" : body.result.status;
        this.#tools.delete(body.id);
        return tool && status !== "done" ? { atMs, kind: "tool-fault", tool, status } : undefined;
      }
      default:
        return undefined;
    }
  }
}
