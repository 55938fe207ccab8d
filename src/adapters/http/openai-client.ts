import OpenAI, { APIConnectionError, APIError, type ClientOptions } from "openai";
import { isTrusted } from "../../agent/config/provider-keys.ts";
import { type Endpoint, failure, ProviderRefusal } from "./endpoint.ts";
import { warmFetch } from "./warm-fetch.ts";

/** The SDK takes an organisation, a project, an admin key and any custom headers from the process's environment. */
class Anonymous extends OpenAI {
  constructor(options: ClientOptions) {
    super({ ...options, organization: null, project: null, adminAPIKey: null });
    // No option keeps it from reading OPENAI_CUSTOM_HEADERS.
    this._options.defaultHeaders = undefined;
  }
}

export function openaiClient({ baseUrl, apiKey }: Endpoint): OpenAI {
  const Client = isTrusted("openai", baseUrl, process.env) ? OpenAI : Anonymous;
  return new Client({
    baseURL: baseUrl,
    // The SDK, and some servers that check no key, insist on one.
    apiKey: apiKey ?? "none",
    // The SDK would obey any Retry-After while a caller waits, and would print replies that it cannot parse.
    maxRetries: 0,
    logLevel: "off",
    fetch: warmFetch as unknown as typeof fetch,
  });
}

export function openaiFailure(job: string, error: unknown, endpoint: Endpoint): Error {
  const isRefusal = error instanceof APIError && !(error instanceof APIConnectionError);
  const cause = isRefusal ? new ProviderRefusal(error.status, error.code, error.message.replace(/^\d{3} /, "")) : error;
  return failure(`openai ${job}`, cause, endpoint);
}
