import { expect, it, vi } from "vitest";
import { functionTool, ToolError } from "../../../src/adapters/tools/function.ts";

const READ = { tool: "t", args: { items: [1] } };
const WRITE = { ...READ, idempotencyKey: "key-1" };
const { signal } = new AbortController();
const run = (work, call, log = { error() {} }) => functionTool(work, "Shop", log, 1000)(call, signal, { callId: "c1" });

it("passes a copy of the arguments, with the agent, the signal and a write's key", async () => {
  const work = vi.fn(({ items }) => items.push(2));
  expect(await run(work, WRITE)).toEqual({ status: "done", value: 2 });
  expect(work.mock.calls[0][1]).toEqual({ agent: "Shop", callId: "c1", signal, idempotencyKey: "key-1" });
  expect(WRITE.args.items).toEqual([1]);
});

it("turns the result into JSON", async () => {
  expect((await run(async () => {}, READ)).value).toBeNull();
  expect((await run(() => ({ at: new Date(0) }), READ)).value).toEqual({ at: "1970-01-01T00:00:00.000Z" });
  expect((await run(() => 1n, READ)).status).toBe("failed");
  expect((await run(() => 1n, WRITE)).status).toBe("unknown");
});

it("fails a write only for a ToolError, and repeats no other error's words", async () => {
  const refused = await run(() => Promise.reject(new ToolError(409, "Taken.")), WRITE);
  expect(refused).toEqual({ status: "failed", error: { status: 409, message: "Taken." } });

  const log = { error: vi.fn() };
  const crash = () => {
    throw new TypeError("password\n at hunter2");
  };
  const results = [await run(crash, READ, log), await run(crash, WRITE, log)];
  expect(results.map(({ status }) => status)).toEqual(["failed", "unknown"]);
  expect(log.error.mock.calls[0][0].stack[0]).toContain("function.test.ts");
  expect(JSON.stringify([results, log.error.mock.calls])).not.toContain("hunter2");
});
