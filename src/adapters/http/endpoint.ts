// Where a cloud provider is, and how its failures are told without giving its key away.

import { addressOf, type CloudProvider, isOwnAddress, keyOf, PROVIDERS } from "../../agent/config/provider-keys.ts";
import type { Service } from "../../agent/definition.ts";
import type { Env } from "../../support/env.ts";
import { causeOf } from "../../support/errors.ts";
import { errorCode } from "./error-code.ts";

const LONGEST_DETAIL = 200;

export interface Endpoint {
  /** With no slash at the end. */
  baseUrl: string;
  apiKey: string | undefined;
  /** False for a compatible server or a proxy. */
  isProvidersOwn: boolean;
}

export function endpointOf(provider: CloudProvider, service: Service, env: Env): Endpoint {
  const { prefix, home } = PROVIDERS[provider];
  const baseUrl = addressOf(provider, service, env);
  const apiKey = keyOf(provider, service, env);
  if (!/^https?:\/\/[^/@?#]+(\/[^?#]*)?$/i.test(baseUrl) || !URL.canParse(baseUrl)) {
    throw new Error(`${provider}: baseUrl or ${prefix}_BASE_URL must look like ${home}, with no password or query`);
  }
  const isProvidersOwn = isOwnAddress(provider, baseUrl);
  if (!apiKey && isProvidersOwn) {
    throw new Error(`${provider} needs a key: set ${prefix}_API_KEY, or apiKey in agent.yaml`);
  }
  if (apiKey && /[^ -~]/.test(apiKey)) {
    throw new Error(`${provider}: apiKey or ${prefix}_API_KEY holds a line break or a character that is not ASCII`);
  }
  return { baseUrl, apiKey, isProvidersOwn };
}

/** A provider's own account of why it did not serve a request. */
export class ProviderRefusal extends Error {
  readonly status: number | undefined;
  /** The provider's own code for it. */
  readonly reason: unknown;

  constructor(status: number | undefined, code: unknown, detail: unknown) {
    const said = adviceOn(status) ?? detail;
    const heading = ["answered", status ?? "with an error", code && `(${code})`].filter(Boolean).join(" ");
    super(typeof said === "string" && said ? `${heading}: ${said}` : heading);
    this.status = status;
    this.reason = code;
  }
}

function adviceOn(status = 0): string | undefined {
  // What is said of a wrong key tends to quote a part of it.
  if (status === 401) return "check the API key and its quota";
  return status >= 300 && status < 400 ? "a redirect is not followed, so give the final address as baseUrl" : undefined;
}

export class ServiceFailure extends Error {
  /** The HTTP status, if the service refused the request. */
  status: number | undefined;
  isConnectionLost = false;
}

/** The error to throw for whatever went wrong. It has no `cause`, since a logger would print that too. */
export function failure(name: string, error: unknown, { apiKey }: Endpoint): ServiceFailure {
  const isKeyless = !apiKey && error instanceof ProviderRefusal && error.status === 401;
  const words = (isKeyless ? "answered 401, and was sent no key: give it an apiKey" : failureOf(error))
    .slice(0, LONGEST_DETAIL * 10)
    .split(/\s+/)
    .map((word) => (apiKey && quotesKey(word, apiKey) ? "[key]" : word));
  return Object.assign(new ServiceFailure(`${name}: ${words.join(" ").slice(0, LONGEST_DETAIL)}`), {
    status: error instanceof ProviderRefusal ? error.status : undefined,
    isConnectionLost: errorCode(error) !== undefined,
  });
}

function failureOf(error: unknown): string {
  if (error instanceof SyntaxError) return "the reply is not valid JSON";
  const code = errorCode(error);
  return code ? `the connection failed (${code})` : causeOf(error);
}

/** Whole, cut short, or masked in the middle. */
function quotesKey(word: string, apiKey: string): boolean {
  if (apiKey.length < 8) return word.split(/[^\w-]/).includes(apiKey);
  return word.includes("***") || word.includes(apiKey.slice(0, 8)) || word.includes(apiKey.slice(-8));
}
