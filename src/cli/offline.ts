import type { Agent } from "../agent/definition.ts";
import { formatProblem, loadOffline } from "../agent/load.ts";

/** Reads an agent for a command that contacts no service, and throws its errors. */
export function readAgentOffline(folder: string): Agent {
  const { agent, problems } = loadOffline(folder);
  if (!agent) throw new Error(problems.map(formatProblem).join("\n"));
  return agent;
}
