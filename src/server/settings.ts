import { isIPv6 } from "node:net";
import type { TwilioSettings } from "../adapters/line/twilio-account.ts";

export type Env = Record<string, string | undefined>;

interface ServerSettings {
  host: string;
  port: number;
  /** No trailing slash. */
  publicUrl: string | undefined;
  drainMs: number;
  twilio: TwilioSettings | undefined;
}

/** An empty variable counts as one that is not set. */
export function readSettings(env: Env): ServerSettings {
  return {
    host: env.HOST || "127.0.0.1",
    port: wholeNumber(env, "PORT", 65_535) ?? 3000,
    publicUrl: baseUrl(env, "PUBLIC_URL"),
    drainMs: wholeNumber(env, "TURNO_DRAIN_MS", 86_400_000) ?? 25_000,
    twilio: twilioSettings(env),
  };
}

/** The address at which this machine reaches a server that listens there. */
export function localUrl(host: string, port: number): string {
  const reachable = host === "0.0.0.0" ? "127.0.0.1" : host === "::" ? "::1" : host;
  return `http://${isIPv6(reachable) ? `[${reachable}]` : reachable}:${port}`;
}

function twilioSettings(env: Env): TwilioSettings | undefined {
  const { TWILIO_ACCOUNT_SID: accountSid = "", TWILIO_AUTH_TOKEN: authToken } = env;
  if (!authToken) return undefined;
  if (!/^AC\w+$/.test(accountSid)) {
    throw new Error(
      "TWILIO_AUTH_TOKEN is set, so TWILIO_ACCOUNT_SID must be that account's SID, which starts with AC.",
    );
  }
  return { accountSid, authToken, baseUrl: baseUrl(env, "TWILIO_BASE_URL") };
}

export function wholeNumber(env: Env, name: string, most: number): number | undefined {
  const text = env[name];
  if (!text) return undefined;
  if (/^\d+$/.test(text) && Number(text) <= most) return Number(text);
  throw new Error(`${name} must be a whole number from 0 to ${most}, not ${JSON.stringify(text)}.`);
}

function baseUrl(env: Env, name: string): string | undefined {
  const text = env[name];
  if (!text) return undefined;
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url && /^https?:$/.test(url.protocol) && url.href === url.origin + url.pathname) {
    return url.href.replace(/\/+$/, "");
  }
  // The value is not quoted, because it may hold a password.
  throw new Error(
    `${name} must be an http or https address with no password, query or fragment, such as https://phone.example.com.`,
  );
}
