// Gives each of an agent's tools its runner.
import { usesGoogle } from "../adapters/needed-packages.ts";
import type { Store } from "../adapters/store/store.ts";
import { calendarTools } from "../adapters/tools/calendar.ts";
import { examplesTool } from "../adapters/tools/examples.ts";
import { functionTool, type ToolFunction, type ToolFunctions } from "../adapters/tools/function.ts";
import type { McpServers } from "../adapters/tools/mcp.ts";
import type { Agent } from "../agent/definition.ts";
import type { Clock, Log, ToolRunner } from "../runtime/ports.ts";
import type { CallRecords } from "../runtime/records.ts";
import { importOptional, requirePackages } from "../support/optional-packages.ts";
import { messageScheduler } from "./visit-messages/schedule.ts";

interface Parts {
  store: Store;
  /** With their deliveries. */
  records: CallRecords;
  clock: Clock;
  log: Log;
  functions?: ToolFunctions;
}

export async function openTools(agent: Agent, { store, records, clock, log, functions }: Parts) {
  const tools: Record<string, ToolRunner> = {};
  const { maxToolReplyBytes } = agent.settings;
  let calendar: ReturnType<typeof calendarTools> | undefined;
  let servers: McpServers | undefined;
  const close = async () => servers?.close();
  try {
    for (const [name, tool] of Object.entries(agent.script.tools)) {
      const backend = agent.backends[name];
      if (!backend) continue;
      if ("http" in backend)
        tools[name] = (await import("../adapters/tools/http.ts")).httpTool(backend.http, tool, maxToolReplyBytes);
      else if ("calendar" in backend) {
        // A diary is opened in the background, where a failure would wait for the first caller.
        if (usesGoogle(agent)) requirePackages("Google Calendar");
        calendar ??= calendarTools(agent, store, clock, records, messageScheduler(agent, store, clock, log));
        tools[name] = calendar(backend.calendar);
      } else if ("examples" in backend) tools[name] = examplesTool(backend.examples);
      // A write is stored before it is sent, and storing this one is all that there is to do.
      else if ("inbox" in backend) tools[name] = async () => ({ status: "done", value: {} });
      else if ("function" in backend)
        tools[name] = functionTool(functionFor(agent, name, functions), agent.script.name, log, maxToolReplyBytes);
      else {
        servers ??= new (await importOptional("MCP", () => import("../adapters/tools/mcp.ts"))).McpServers(agent, log);
        tools[name] = await servers.openTool(name, backend.mcp);
      }
    }
  } catch (error) {
    await close();
    throw error;
  }
  return { tools, close };
}

export function checkFunctions(agent: Agent, functions?: ToolFunctions): void {
  for (const [name, backend] of Object.entries(agent.backends)) {
    if ("function" in backend) functionFor(agent, name, functions);
  }
}

function functionFor({ folder }: Agent, name: string, functions: ToolFunctions = {}): ToolFunction {
  const run = Object.hasOwn(functions, name) ? functions[name] : undefined;
  if (typeof run === "function") return run;
  throw new Error(
    `${folder}: tools.${name} has \`function: true\`, but was given no function. ` +
      `Only a program can give one, with serve({ tools: { ${name} } }): see docs/library.md`,
  );
}
