// Each provider's cheapest request that needs a key. None of them is billed.

import { text as readText } from "node:stream/consumers";
import type { CloudProvider } from "../../agent/config/provider-keys.ts";
import { importOptional } from "../../support/optional-packages.ts";
import { type Endpoint, failure, ProviderRefusal } from "./endpoint.ts";
import { limited } from "./reply.ts";
import { warmFetch } from "./warm-fetch.ts";

const MOST_MIB = 16;
/** A key that is limited to what calls need is a good key. */
const OUT_OF_SCOPE = "missing_permissions";

export interface Catalogue {
  /** The server knows the key. False for a compatible server with no such route. */
  isKeyChecked: boolean;
  /** Undefined where the provider, or the key's permissions, give no list. */
  models?: { id?: string; shutdownDate?: string }[];
}

interface Entry {
  id?: string;
  shutdown_date?: unknown;
}

type Page = { data?: Entry[]; has_more?: boolean; last_id?: string; error?: { message?: string } };
type Lister = (endpoint: Endpoint, signal: AbortSignal) => Promise<Catalogue["models"]>;

const LISTERS: { [provider in CloudProvider]?: Lister } = {
  async openai({ baseUrl, apiKey = "none" }, signal) {
    const entries: Entry[] = [];
    const asked = new Set<string>();
    for (let query = ""; !asked.has(query); ) {
      asked.add(query);
      const page = await get(`${baseUrl}/models${query}`, `Bearer ${apiKey}`, signal);
      // Some compatible servers give a bare list.
      const data = Array.isArray(page) ? page : page?.data;
      if (!Array.isArray(data)) return undefined;
      entries.push(...data);
      if (page?.has_more) query = `?${new URLSearchParams({ after: page.last_id ?? data.at(-1)?.id })}`;
    }
    return entries.map((entry) => ({ id: entry?.id, shutdownDate: dayOf(entry?.shutdown_date) }));
  },
  async elevenlabs(endpoint, signal) {
    const { elevenlabsClient, sdkCause } = await importOptional("ElevenLabs", () => import("./elevenlabs-client.ts"));
    try {
      const models = await elevenlabsClient(endpoint, MOST_MIB, signal).models.list();
      return models.map(({ modelId }) => ({ id: modelId }));
    } catch (error) {
      throw sdkCause(error);
    }
  },
  // Its list of models answers without a key.
  async deepgram({ baseUrl, apiKey = "none" }, signal) {
    await get(`${baseUrl}/v1/auth/token`, `Token ${apiKey}`, signal);
    return undefined;
  },
};

/** Undefined for a provider that has no such request. */
export async function catalogueOf(
  provider: CloudProvider,
  endpoint: Endpoint,
  signal: AbortSignal,
): Promise<Catalogue | undefined> {
  const list = LISTERS[provider];
  try {
    return list && { isKeyChecked: true, models: await list(endpoint, signal) };
  } catch (error) {
    if (!(error instanceof ProviderRefusal))
      throw failure(provider, signal.aborted ? new Error("no answer in time") : error, endpoint);
    if (error.reason === OUT_OF_SCOPE) return { isKeyChecked: true };
    if (error.status === 404 && !endpoint.isProvidersOwn) return { isKeyChecked: false };
    throw failure(provider, new ProviderRefusal(error.status, undefined, undefined), endpoint);
  }
}

async function get(url: string, authorization: string, signal: AbortSignal): Promise<Page | null> {
  const response = await warmFetch(url, { headers: { authorization }, signal });
  const page = parsed(await readText(limited(response.body, MOST_MIB)));
  if (response.ok) return page;
  const isOutOfScope = /missing scopes/i.test(String(page?.error?.message));
  throw new ProviderRefusal(response.status, isOutOfScope ? OUT_OF_SCOPE : undefined, undefined);
}

function parsed(text: string): Page | null {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

/** From a date, or from seconds since 1970. */
function dayOf(date: unknown): string | undefined {
  const written = typeof date === "number" ? new Date(date * 1000).toJSON() : date;
  return /^\d{4}-\d\d-\d\d/.exec(String(written))?.[0];
}
