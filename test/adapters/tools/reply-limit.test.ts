import { expect, it, onTestFinished } from "vitest";
import { openTools } from "../../../src/app/tools.ts";
import { cleanAgent, withKeys } from "../../agent/folders.ts";
import { CrmStandIn } from "../../stand-ins/crm.ts";
import { SHOP_COMMAND, startHttpShop } from "../../stand-ins/mcp.ts";
import { neverAborted, started } from "../cloud-helpers.ts";

const functions = { say: ({ times }) => "x".repeat(times) };

async function overHttp() {
  const crm = await started(new CrmStandIn());
  const lengthAsked = () => Number(crm.requests.at(-1).url.split("=")[1]);
  crm.route("GET /say").always(() => ({ raw: { pieces: ["x".repeat(lengthAsked())] } }));
  return {
    parameters: { times: {}, texts: {} },
    http: { url: `${crm.origin}/say?n={{ times }}`, headers: { a: "{{ texts }}" } },
  };
}

/** Gives a way to ask the tool for a reply of some length. */
async function open(backend, limit) {
  const tool = JSON.stringify({ effect: "read", ...backend });
  const agent = cleanAgent(withKeys(`settings: { maxToolReplyBytes: ${limit} }\ntools: { say: ${tool} }`));
  const { tools, close } = await openTools(agent, { log: console, functions });
  onTestFinished(close);
  return (times) => tools.say({ tool: "say", args: { texts: ["x"], times } }, neverAborted(), { callId: "c1" });
}

const refusal = (limit) => ({
  status: "failed",
  error: { status: null, message: `say: the reply is larger than the limit of ${limit} bytes (maxToolReplyBytes)` },
});

it.each([
  ["an HTTP tool", overHttp],
  ["a function", () => ({ function: true })],
  ["an MCP command", () => ({ mcp: SHOP_COMMAND })],
  ["an MCP server", async () => ({ mcp: (await startHttpShop()).mcp })],
])("holds %s to maxToolReplyBytes, and goes on working", async (_, backend) => {
  const limit = 1_100_000;
  const say = await open(await backend(), limit);
  expect(await say(limit + 1)).toEqual(refusal(limit));
  expect(await say(11 * limit)).toEqual(refusal(limit));
  expect((await say(limit - 2)).value.length).toBe(limit - 2);
});

it.each(["application/json", "text/event-stream"])("stops reading an MCP reply in %s that never ends", async (type) => {
  const shop = await startHttpShop();
  const say = await open({ mcp: shop.mcp }, 100);
  const dropped = new Promise((resolve) => {
    shop.intercept = (_, response) => {
      shop.intercept = undefined;
      response.writeHead(200, { "content-type": type }).on("close", resolve);
      response.write(`data: ${"x".repeat(11 * 2 ** 20)}`);
    };
  });
  expect(await say(1)).toEqual(refusal(100));
  await dropped;
  expect(await say(1)).toEqual({ status: "done", value: "x" });
});
