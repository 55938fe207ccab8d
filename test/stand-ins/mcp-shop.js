// A real MCP server, made with the SDK. Run as a program, it serves on its standard input and output.
import { appendFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { fromJsonSchema, McpServer } from "@modelcontextprotocol/server";
import { StdioServerTransport } from "@modelcontextprotocol/server/stdio";

export const SECRET = "hunter2-secret";

const text = (...texts) => ({ content: texts.map((text) => ({ type: "text", text })) });

export function shopServer() {
  const server = new McpServer({ name: "shop", version: "1.0.0" });
  const inputSchema = fromJsonSchema({ type: "object" });
  const add = (name, run) => server.registerTool(name, { inputSchema }, run);
  add("echo", (args, { mcpReq }) => ({
    ...text("Ignored."),
    structuredContent: { args, key: mcpReq._meta?.["turno/idempotencyKey"] ?? null },
  }));
  add("say", ({ texts, times = 1 }) => text(...texts.map((each) => each.repeat(times))));
  add("whoami", () => text(JSON.stringify({ pid: process.pid, cwd: process.cwd(), env: process.env })));
  add("refuse", () => ({ ...text(SECRET), structuredContent: { status: 409 }, isError: true }));
  add("throw", () => {
    throw new Error(SECRET);
  });
  add("die", () => process.exit(1));
  add("wait", ({ file }, { mcpReq }) => {
    appendFileSync(file, "started\n");
    mcpReq.signal.addEventListener("abort", () => appendFileSync(file, "aborted\n"));
    return new Promise(() => {});
  });
  return server;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  console.error(SECRET);
  if (process.env.PID_FILE) appendFileSync(process.env.PID_FILE, `${process.pid}\n`);
  await shopServer().connect(new StdioServerTransport());
}
