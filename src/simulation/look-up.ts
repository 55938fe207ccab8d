// An agent's knowledge in a simulated call, where no search may take real time.
import { keywordSearch } from "../adapters/tools/knowledge.ts";
import type { Agent } from "../agent/definition.ts";
import type { Findings, ToolCall, ToolResult } from "../dialog/work.ts";

export interface Searchable {
  lookUp?(question: string, language: string): Findings;
}

export async function searchable(agent: Agent): Promise<Agent & Searchable> {
  return agent.knowledge.length ? { ...agent, lookUp: await keywordSearch(agent) } : agent;
}

export function lookedUp({ lookUp }: Searchable, { args }: ToolCall): ToolResult {
  const value = lookUp?.(String(args.question), String(args.language)) ?? { answer: null, passages: [] };
  return { status: "done", value };
}
