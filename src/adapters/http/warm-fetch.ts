// As much of `fetch` as providers need. The real one costs several times as much, in web streams that nobody reads.
import { pipeline, type Readable } from "node:stream";
import { text as readText } from "node:stream/consumers";
import { createBrotliDecompress, createUnzip } from "node:zlib";
import { type Dispatcher, request } from "undici";
import { overWarmConnection } from "./connections.ts";
import { limited } from "./reply.ts";

/** Of a reply that is read whole. */
const MOST_MIB = 16;
/** Some firewalls refuse a request that names no program. */
const USUAL_HEADERS = { "user-agent": "turno", "accept-encoding": "identity" };

export interface RequestParts extends Pick<Dispatcher.RequestOptions, "body" | "signal"> {
  method?: string;
  headers?: Headers | Record<string, string>;
}

/** As much of a `Response` as the providers' SDKs read. */
export interface ProviderResponse extends Pick<Response, "ok" | "status" | "text" | "json"> {
  headers: Map<string, string>;
  body: AsyncIterable<Uint8Array>;
}

/** It must be safe to repeat. It follows no redirect, which could carry a key elsewhere. */
export async function warmFetch(url: string | URL, parts: RequestParts): Promise<ProviderResponse> {
  const { body, signal } = parts;
  const method = (parts.method ?? "GET") as Dispatcher.HttpMethod;
  const headers = { ...USUAL_HEADERS, ...Object.fromEntries(new Headers(parts.headers)) };
  const reply = await overWarmConnection((dispatcher) => request(url, { method, headers, body, signal, dispatcher }));
  // Whoever reads the body learns of its failure.
  const received = decoded(reply.body, reply.headers["content-encoding"]).on("error", () => {});
  const text = () => readText(limited(received, MOST_MIB));
  return {
    ok: reply.statusCode < 300,
    status: reply.statusCode,
    headers: new Map(Object.entries(reply.headers).map(([name, value]) => [name, String(value)])),
    body: received,
    text,
    json: () => text().then(JSON.parse),
  };
}

/** Some proxies compress though they were asked not to, and compressed sound would be played as noise. */
function decoded(body: Readable, encoding: unknown): Readable {
  if (!encoding || encoding === "identity") return body;
  return pipeline(body, encoding === "br" ? createBrotliDecompress() : createUnzip(), () => {});
}
