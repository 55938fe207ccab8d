// A worker of the server under test: one of `turno serve`, with stand-ins for tools and a view of its calls.
import { rmSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { fits } from "../adapters/tools/examples.ts";
import { ToolError, type ToolFunction } from "../adapters/tools/function.ts";
import type { ToolExample } from "../agent/definition.ts";
import { runWorker } from "../app/workers/worker.ts";
import type { RunningCall } from "../runtime/running-call.ts";
import { knownNumbersIn } from "../simulation/verify/answers.ts";
import { type CallerView, viewOf } from "./call-view.ts";

/** By the caller's number, which no two calls share. */
const calls = new Map<string | null, RunningCall>();
/** By the call's id. */
const toolCalls = new Map<string | undefined, number>();
let knownNumbers: readonly string[] = [];

export type BenchWorkerRequests = {
  untilWarm(): Promise<void>;
  /** Undefined unless this worker has the call. */
  look(from: string, pick: number): CallerView | undefined;
  forget(from: string): void;
};

/** As in `turno verify`, an example for these very arguments comes first, and a tool with none replies {}. */
function standInTool(examples: readonly ToolExample[]): ToolFunction {
  return async (args, { callId, signal }) => {
    toolCalls.set(callId, (toolCalls.get(callId) ?? 0) + 1);
    await sleep(Number(process.env.BENCH_TOOL_MS), undefined, { signal });
    const fitting = examples.filter((example) => fits(example, args));
    const { reply = {}, fails } = fitting.find(({ when }) => when) ?? fitting[0] ?? {};
    if (fails) throw new ToolError(fails);
    return reply;
  };
}

// It may have written there since its primary cleaned up.
process.once("disconnect", () => rmSync(process.env.BENCH_FOLDER ?? "", { recursive: true, force: true }));

runWorker({
  services([agent]) {
    const examples = agent?.examples ?? {};
    knownNumbers = knownNumbersIn(examples);
    return {
      tools: Object.fromEntries(Object.entries(examples).map(([name, each]) => [name, standInTool(each)])),
      onCall: (call) => calls.set(call.context.from, call),
    };
  },
  requests: (server): BenchWorkerRequests => ({
    untilWarm: async () => (await server()).warmed(),
    look(from, pick) {
      const call = calls.get(from);
      return call && { ...viewOf(call, knownNumbers, pick), toolCalls: toolCalls.get(call.id) ?? 0 };
    },
    forget(from) {
      toolCalls.delete(calls.get(from)?.id);
      calls.delete(from);
    },
  }),
});
