// The HTTP requests of an MCP connection. The SDK would read a reply of any length before it could be measured.
import { AsyncLocalStorage } from "node:async_hooks";
import type { FetchLike } from "@modelcontextprotocol/client";
import { type Agent, fetch, type RequestInit, Response } from "undici";
import { freshConnections, overWarmConnection } from "../http/connections.ts";
import { BadReply } from "../http/reply.ts";

/** Where in a request's `_meta` a write carries its key. */
export const IDEMPOTENCY_KEY = "turno/idempotencyKey";

/** Tells the tool call that made a request that its reply was cut off. The SDK would go on waiting for it. */
export const onOverflow = new AsyncLocalStorage<() => void>();

export function mcpFetch(mostBytes: number): FetchLike {
  return async (url, init) => {
    const overflow = onOverflow.getStore();
    const response = await send(url, init as RequestInit | undefined);
    if (!response.body) return response;
    let length = 0;
    const meter = new TransformStream<Uint8Array, Uint8Array>({
      transform(chunk, stream) {
        length += chunk.length;
        if (length <= mostBytes) return stream.enqueue(chunk);
        overflow?.();
        throw new BadReply(`the server sent more than ${mostBytes} bytes in one reply`);
      },
    });
    return new Response(response.body.pipeThrough(meter), response);
  };
}

/** A write is never repeated, so it does not risk a connection that has gone stale. */
function send(url: string | URL, request: RequestInit | undefined): Promise<Response> {
  const isWrite = typeof request?.body === "string" && request.body.includes(IDEMPOTENCY_KEY);
  // A redirect could carry a key elsewhere.
  const over = (dispatcher: Agent) => fetch(url, { ...request, dispatcher, redirect: "manual" });
  return isWrite ? over(freshConnections) : overWarmConnection(over);
}
