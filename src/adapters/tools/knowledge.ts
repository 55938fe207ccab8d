import type { Agent } from "../../agent/definition.ts";
import type { Log, ToolRunner } from "../../runtime/ports.ts";

export async function knowledgeTool(_agent: Agent, _log: Log): Promise<ToolRunner> {
  return async () => ({ status: "done", value: { answer: null, passages: [] } });
}
