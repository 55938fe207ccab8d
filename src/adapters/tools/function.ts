// A tool that is a function of the program that runs Turno.
import type { JsonObject } from "../../dialog/script.ts";
import type { ToolResult } from "../../dialog/work.ts";
import type { Log, ToolRunner } from "../../runtime/ports.ts";
import { BadReply } from "../http/reply.ts";
import { checkReplySize, replyValue } from "./reply.ts";

/** Carries out a tool that has `function: true`. What it returns, or resolves to, reaches the flow as JSON. */
export type ToolFunction = (
  args: JsonObject,
  context: {
    /** The agent's `name`. */
    agent: string;
    /** As the log and `turno calls` name the call. */
    callId: string;
    /** Aborts once the call no longer waits for the answer. */
    signal: AbortSignal;
    /** Present on a write, and the same each time the same write is tried. */
    idempotencyKey?: string;
  },
) => unknown;

export type ToolFunctions = { readonly [tool: string]: ToolFunction };

/** Fails a tool, and vouches that nothing was changed. The flow sees `status` and `message`, and the journal keeps them. */
export class ToolError extends Error {
  override readonly name = "ToolError";
  readonly status: number;

  constructor(status: number, message = `status ${status}`) {
    super(message);
    this.status = status;
  }
}

export function functionTool(run: ToolFunction, agent: string, log: Log, mostReplyBytes: number): ToolRunner {
  return async ({ tool, args, idempotencyKey }, signal, { callId }) => {
    const problem = (message: string): ToolResult => ({
      status: idempotencyKey ? "unknown" : "failed",
      error: { status: null, message: `${tool}: ${message}` },
    });

    let value: unknown;
    try {
      // Copies go both ways, so that the function cannot change a call's state.
      value = await run(structuredClone(args), { agent, callId, signal, idempotencyKey });
    } catch (error) {
      if (error instanceof ToolError)
        return { status: "failed", error: { status: error.status, message: error.message } };
      if (signal.aborted) return problem("stopped before its function answered");
      log.error({ call: callId, agent, tool, ...whereThrown(error) }, `the function of the tool ${tool} threw`);
      return problem("its function threw");
    }
    try {
      const text = JSON.stringify(value) ?? "null";
      checkReplySize(text, mostReplyBytes);
      return { status: "done", value: replyValue(text) };
    } catch (error) {
      if (error instanceof BadReply) return problem(error.message);
      log.error({ call: callId, agent, tool }, `the function of the tool ${tool} returned what is not JSON`);
      return problem("its function's result is not usable JSON");
    }
  };
}

/** Leaves out the error's message, which may quote a key or a caller's private answer. */
function whereThrown(error: unknown): object {
  if (!(error instanceof Error)) return {};
  const lines = error.stack?.replace(error.message, "").split("\n") ?? [];
  return { error: error.name, stack: lines.map((line) => line.trim()).filter((line) => line.startsWith("at ")) };
}
