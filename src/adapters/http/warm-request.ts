// A request to a provider. `fetch` would cost a call more than its whole statechart, in web streams that nobody needs.
import { text as readText } from "node:stream/consumers";
import { type Dispatcher, request } from "undici";
import { overWarmConnection } from "./connections.ts";
import { limited } from "./reply.ts";

/** Of a reply that is read whole. */
const MOST_MIB = 16;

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
export async function warmRequest(url: string | URL, parts: RequestParts): Promise<ProviderResponse> {
  const { method = "GET", headers = {}, body, signal } = parts;
  const given = headers instanceof Headers ? Object.fromEntries(headers) : headers;
  const options = { method: method as Dispatcher.HttpMethod, headers: { ...given, "accept-encoding": "identity" } };
  const reply = await overWarmConnection((dispatcher) => request(url, { ...options, body, signal, dispatcher }));
  // Whoever reads the body learns of its failure.
  reply.body.on("error", () => {});
  const text = () => readText(limited(reply.body, MOST_MIB));
  return {
    ok: reply.statusCode < 300,
    status: reply.statusCode,
    headers: new Map(Object.entries(reply.headers).map(([name, value]) => [name, String(value)])),
    body: reply.body,
    text,
    json: () => text().then(JSON.parse),
  };
}
