import { once } from "node:events";
import { createServer } from "node:http";
import { brotliCompressSync, gzipSync } from "node:zlib";
import { expect, onTestFinished, test } from "vitest";
import { warmFetch } from "../../src/adapters/http/warm-fetch.ts";

async function fetchFrom(status, headers, body) {
  const server = createServer((_, response) => response.writeHead(status, headers).end(body)).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return warmFetch(`http://127.0.0.1:${server.address().port}`, {});
}

test.each([
  ["gzip", gzipSync],
  ["br", brotliCompressSync],
])("reads a reply that a proxy has compressed with %s", async (encoding, compress) => {
  const reply = await fetchFrom(200, { "content-encoding": encoding }, compress('{"text":"Tuesday"}'));
  expect(await reply.json()).toEqual({ text: "Tuesday" });
});

test("fails on an encoding that it does not know, and on a reply that unpacks without end", async () => {
  await expect((await fetchFrom(200, { "content-encoding": "other" }, "noise")).text()).rejects.toThrow();
  const huge = await fetchFrom(200, { "content-encoding": "gzip" }, gzipSync(Buffer.alloc(17 * 2 ** 20)));
  await expect(huge.text()).rejects.toThrow("larger than 16 MiB");
});
