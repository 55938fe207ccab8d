// Requests to the search, the LLM and tools.
import type { CommandOf } from "../call/events.ts";
import type { ModelToolCall, TokenCounts, ToolCall, ToolResult } from "../dialog/work.ts";
import { causeOf, UNWANTED } from "../support/errors.ts";
import { withGatheredText } from "./gathered-text.ts";
import type { Caller, Clock, Model, Report, Search, ToolRunner } from "./ports.ts";
import type { CallRecords } from "./records.ts";

interface Parts {
  caller: Caller;
  search?: Search;
  model: Model | null;
  tools: { readonly [name: string]: ToolRunner };
  records: CallRecords;
  clock: Clock;
  report: Report;
}

const problem = (status: "failed" | "unknown", message: string, code: number | null = null): ToolResult => ({
  status,
  error: { status: code, message },
});

export class Requests {
  readonly #parts: Parts;
  #searching = new AbortController();
  #generating = new AbortController();
  readonly #running = new Map<string, AbortController>();

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  async search({ generation, request }: CommandOf<"search.request">): Promise<void> {
    const { search, report } = this.#parts;
    this.#searching = new AbortController();
    const { signal } = this.#searching;
    const found = await (search?.(request, signal) ?? Promise.resolve([])).then(
      (matches) => ({ matches }),
      (error) => ({ matches: [], cause: causeOf(error) }),
    );
    if (!signal.aborted) report({ type: "search.done", generation, ...found });
  }

  abortSearch(): void {
    this.#searching.abort(UNWANTED);
  }

  async generate({ generation, request }: CommandOf<"model.request">): Promise<void> {
    const { model, clock, report } = this.#parts;
    this.#generating = new AbortController();
    const { signal } = this.#generating;
    let toolCalls: readonly ModelToolCall[] = [];
    let tokens: TokenCounts | undefined;
    try {
      if (!model) throw new Error("the agent names no model");
      for await (const output of withGatheredText(model.complete(request, signal), clock)) {
        if (signal.aborted) return;
        if (output.type === "text") report({ type: "model.text", generation, text: output.text });
        else if (output.type === "tokens") tokens = output.tokens;
        else toolCalls = output.calls;
      }
      // The stream is over, and aborting it now would only cost its connection.
      if (signal.aborted) return;
      this.#generating = new AbortController();
      report({ type: "model.done", generation, toolCalls, ...(tokens && { tokens }) });
    } catch (error) {
      if (!signal.aborted) report({ type: "model.failed", generation, cause: causeOf(error) });
    }
  }

  abortModel(): void {
    this.#generating.abort(UNWANTED);
  }

  async runTool({ id, call }: CommandOf<"tool.request">): Promise<void> {
    const running = new AbortController();
    this.#running.set(id, running);
    const { idempotencyKey } = call;
    const { signal } = running;
    const result = await (idempotencyKey ? this.#write({ ...call, idempotencyKey }, signal) : this.#run(call, signal));
    if (signal.aborted) return;
    this.#running.delete(id);
    this.#parts.report({ type: "tool.settled", id, result });
  }

  /** A write is stored before it is sent, so that a crash cannot lose it. */
  async #write(call: Required<ToolCall>, signal: AbortSignal): Promise<ToolResult> {
    const { records } = this.#parts;
    const { callId } = this.#parts.caller;
    let result: ToolResult;
    try {
      await records.saveWrite({ ...call, callId, result: null });
      result = signal.aborted
        ? problem("failed", "it ran out of time before it was sent")
        : await this.#run(call, signal);
    } catch (error) {
      // Its record may still land, and must not then read as under way.
      result = problem("failed", `it could not be stored, so it was not sent: ${causeOf(error)}`, 500);
    }
    // The store logs its own failures, and the journal holds the result too.
    records.saveWrite({ ...call, callId, result }).catch(() => {});
    return result;
  }

  async #run(call: ToolCall, signal: AbortSignal): Promise<ToolResult> {
    const runner = this.#parts.tools[call.tool];
    if (!runner) return problem("failed", `there is no tool named "${call.tool}"`);
    try {
      return await runner(call, signal, this.#parts.caller);
    } catch (error) {
      return problem(call.idempotencyKey ? "unknown" : "failed", causeOf(error));
    }
  }

  abortTool(id: string): void {
    this.#running.get(id)?.abort(UNWANTED);
    this.#running.delete(id);
  }

  close(): void {
    this.abortSearch();
    this.abortModel();
    for (const id of this.#running.keys()) this.abortTool(id);
  }
}
