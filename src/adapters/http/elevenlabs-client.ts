// ElevenLabs' SDK is thousands of modules, so only an agent that names the provider may import this file.
import { text as readText } from "node:stream/consumers";
import { type AudioOptions, ElevenLabsClient, ElevenLabsError } from "@elevenlabs/elevenlabs-js";
import type { WebSocket } from "ws";
import { type Endpoint, failure, ProviderRefusal } from "./endpoint.ts";
import { BadReply, limited } from "./reply.ts";
import { type RequestParts, warmFetch } from "./warm-fetch.ts";

type ElevenLabsDetail = string | { status?: string; code?: string; message?: string };

/** With no key, the SDK would take the one in the environment. */
const accountOf = ({ baseUrl, apiKey = "none" }: Endpoint) => ({ baseUrl, apiKey });

/** A client for one request, whose reply may be this large. */
export function elevenlabsClient(endpoint: Endpoint, mostMiB: number, signal: AbortSignal): ElevenLabsClient {
  async function send(url: string, init: RequestParts): Promise<Response> {
    const response = await warmFetch(url, { ...init, signal });
    const body = limited(response.body, mostMiB);
    // The SDK would take a redirect for a success.
    if (response.ok) return new Response(withLastLine(body));
    const reply: { detail?: ElevenLabsDetail } | null = await readText(body)
      .then(JSON.parse)
      .catch(() => null);
    throw elevenlabsRefusal(response.status, reply?.detail);
  }
  // `signal` replaces the SDK's own deadline, whose timer outlives a failed request and would hold the process.
  return new ElevenLabsClient({
    ...accountOf(endpoint),
    maxRetries: 0,
    timeoutInSeconds: 0,
    fetch: send as typeof fetch,
  });
}

/** The SDK drops a stream's last line unless a line break ends it. */
async function* withLastLine(body: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  yield* body;
  yield Buffer.from("\n");
}

/** The SDK opens it, but may not read it: one frame that is not JSON would throw where nothing can catch it. */
export async function scribeSocket(endpoint: Endpoint, options: AudioOptions): Promise<WebSocket> {
  const connection = await new ElevenLabsClient(accountOf(endpoint)).speechToText.realtime.connect(options);
  // biome-ignore lint/complexity/useLiteralKeys: the SDK has no public way to the socket
  const socket: WebSocket = connection["websocket"];
  return socket.removeAllListeners();
}

function elevenlabsRefusal(status: number | undefined, detail: ElevenLabsDetail | undefined): ProviderRefusal {
  if (typeof detail === "string") return new ProviderRefusal(status, undefined, detail);
  return new ProviderRefusal(status, detail?.status ?? detail?.code, detail?.message);
}

/** What went wrong, out of the SDK's wrapping. */
export function sdkCause(error: unknown): unknown {
  if (error instanceof ElevenLabsError) return error.cause ?? error;
  return error instanceof Error && error.constructor.name === "ParseError"
    ? new BadReply("the reply is not in the documented form")
    : error;
}

export function elevenlabsFailure(job: string, error: unknown, endpoint: Endpoint): Error {
  return failure(`elevenlabs ${job}`, sdkCause(error), endpoint);
}
