// Ways to reach the MCP shop.
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { NodeStreamableHTTPServerTransport, toNodeHandler } from "@modelcontextprotocol/node";
import { createMcpHandler } from "@modelcontextprotocol/server";
import { onTestFinished } from "vitest";
import { packageFile } from "../../src/package-file.ts";
import { SECRET, shopServer } from "./mcp-shop.js";

/** Each start adds its process id to `pids` in the agent's folder. */
export const SHOP_COMMAND = {
  command: process.execPath,
  args: [packageFile("test/stand-ins/mcp-shop.js")],
  env: { PID_FILE: "pids" },
};

export const pidsIn = (folder) => readFileSync(`${folder}/pids`, "utf8").trim().split("\n").map(Number);

export function isRunning(pid) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

/** The shop over HTTP, for one test. `intercept` answers requests in its place. */
export async function startHttpShop({ hasSessions = true } = {}) {
  const sessions = new Map();
  const withSessions = async (request, response) => {
    const id = request.headers["mcp-session-id"];
    if (id) return sessions.has(id) ? sessions.get(id).handleRequest(request, response) : response.writeHead(404).end();
    const transport = new NodeStreamableHTTPServerTransport({
      sessionIdGenerator: randomUUID,
      onsessioninitialized: (id) => void sessions.set(id, transport),
      onsessionclosed: (id) => void sessions.delete(id),
    });
    await shopServer().connect(transport);
    await transport.handleRequest(request, response);
  };
  const handle = hasSessions ? withSessions : toNodeHandler(createMcpHandler(shopServer));
  const http = createServer((request, response) => {
    if (request.headers.authorization !== `Bearer ${SECRET}`) response.writeHead(401).end(SECRET);
    else (shop.intercept ?? handle)(request, response);
  });
  const listen = (port) => once(http.listen(port, "127.0.0.1"), "listening");
  await listen(0);
  const { port } = http.address();
  const shop = {
    sessions,
    intercept: undefined,
    mcp: { url: `http://127.0.0.1:${port}/mcp?key=${SECRET}`, headers: { Authorization: `Bearer ${SECRET}` } },
    start: () => listen(port),
    stop: () => new Promise((resolve) => http.close(resolve).closeAllConnections()),
  };
  onTestFinished(shop.stop);
  return shop;
}
