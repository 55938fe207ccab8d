import OpenAI, { APIConnectionError, APIError } from "openai";
import { warmFetch } from "./connections.ts";
import { type Endpoint, failure, Refusal } from "./endpoint.ts";

export function openaiClient({ baseUrl, apiKey }: Endpoint): OpenAI {
  return new OpenAI({
    baseURL: baseUrl,
    // The SDK, and some servers that check no key, insist on one.
    apiKey: apiKey ?? "none",
    // The SDK would obey any Retry-After while a caller waits, and would print replies that it cannot parse.
    maxRetries: 0,
    logLevel: "off",
    // undici and Node declare the same fetch types separately.
    fetch: warmFetch as typeof fetch,
  });
}

export function openaiFailure(job: string, error: unknown, endpoint: Endpoint): Error {
  const isRefusal = error instanceof APIError && !(error instanceof APIConnectionError);
  const cause = isRefusal ? new Refusal(error.status, error.code, error.message.replace(/^\d{3} /, "")) : error;
  return failure(`openai ${job}`, cause, endpoint);
}
