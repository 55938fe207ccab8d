// Each provider's cheapest request that needs a key. None of them is billed.
import { text as readText } from "node:stream/consumers";
import { warmFetch } from "./connections.ts";
import { type Endpoint, failure, Refusal } from "./endpoint.ts";
import { limited } from "./reply.ts";

const MOST_MIB = 16;

export interface Catalogue {
  /** The server knows the key. False for a compatible server with no such route. */
  isKeyChecked: boolean;
  /** Undefined where the provider, or the key's permissions, give no list. */
  models?: { id?: string; shutdownDate?: string }[];
}

interface Entry {
  id?: string;
  model_id?: string;
  shutdown_date?: unknown;
}

type Body = Entry[] | { data?: Entry[]; detail?: { status?: string }; error?: { message?: string } } | null;

const REQUESTS = {
  openai: (key: string) => ({ path: "/models", headers: { authorization: `Bearer ${key}` } }),
  elevenlabs: (key: string) => ({ path: "/v1/models", headers: { "xi-api-key": key } }),
  // Its list of models answers without a key.
  deepgram: (key: string) => ({ path: "/v1/auth/token", headers: { authorization: `Token ${key}` } }),
};

type CloudProvider = keyof typeof REQUESTS;

export async function catalogueOf(
  provider: CloudProvider,
  endpoint: Endpoint,
  signal: AbortSignal,
): Promise<Catalogue> {
  const { path, headers } = REQUESTS[provider](endpoint.apiKey ?? "none");
  try {
    const response = await warmFetch(endpoint.baseUrl + path, { headers, signal });
    const body = parsed(await readText(limited(response.body, MOST_MIB)));
    if (response.ok) return { isKeyChecked: true, models: modelsIn(body) };
    if (isOutOfScope(body)) return { isKeyChecked: true };
    if (response.status === 404 && !endpoint.isProvidersOwn) return { isKeyChecked: false };
    throw new Refusal(response.status, undefined, undefined);
  } catch (error) {
    throw failure(provider, signal.aborted ? new Error("no answer in time") : error, endpoint);
  }
}

function parsed(text: string): Body {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

/** A key that is limited to what calls need is a good key. */
function isOutOfScope(body: Body): boolean {
  if (Array.isArray(body)) return false;
  return body?.detail?.status === "missing_permissions" || /missing scopes/i.test(String(body?.error?.message));
}

function modelsIn(body: Body): Catalogue["models"] {
  const entries = Array.isArray(body) ? body : body?.data;
  if (!Array.isArray(entries)) return undefined;
  return entries.map((entry) => ({ id: entry?.id ?? entry?.model_id, shutdownDate: dayOf(entry?.shutdown_date) }));
}

/** From a date, or from seconds since 1970. */
function dayOf(date: unknown): string | undefined {
  const written = typeof date === "number" ? new Date(date * 1000).toJSON() : date;
  return /^\d{4}-\d\d-\d\d/.exec(String(written))?.[0];
}
