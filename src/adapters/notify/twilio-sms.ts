// A text through Twilio's Messages endpoint.
import twilio from "twilio";
import { errorCode } from "../http/connections.ts";
import { restClient, type TwilioSettings } from "../line/twilio-account.ts";
import { type Courier, type Failure, httpFailure, NO_ANSWER } from "./courier.ts";
import { report, shortened } from "./wording.ts";

/** Each 153 characters, or 67 outside the GSM alphabet, are paid for. The inbox has the rest. */
const MOST_FOR_OWNER = 600;
const NEVER_CONNECTED = /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|ENETUNREACH|EHOSTUNREACH)$|CERT/;
const MEANINGS: { readonly [code: string]: string } = {
  20003: "the account's SID or token is wrong",
  21211: "the number is not valid",
  21408: "the account may not text that country",
  21606: "the sender cannot send texts",
  21610: "the recipient has opted out",
  21614: "the number is not a mobile one",
  21617: "the text is over 1,600 characters",
};

/** Texts a report to `owner` or, without one, the entry's own words to its caller. */
export function smsCourier(account: TwilioSettings & { from: string }, owner?: string): Courier {
  return async ({ entry }, signal) => {
    const to = owner ?? entry.phone;
    if (!to) return { kind: "refused", cause: "the caller left no number" };
    const body = owner ? shortened(report(entry), MOST_FOR_OWNER) : entry.text;
    try {
      await restClient(twilio, account, () => signal).messages.create({ from: account.from, to, body });
      return undefined;
    } catch (error) {
      return signal.aborted ? NO_ANSWER : failureOf(error);
    }
  };
}

function failureOf(error: unknown): Failure {
  const { status, code } = error as { status?: number; code?: unknown };
  if (status) {
    const detail = typeof code === "number" ? [`, error ${code}`, MEANINGS[code]].filter(Boolean).join(": ") : "";
    return httpFailure(status, `Twilio answered HTTP ${status}${detail}`);
  }
  const reason = errorCode(error) ?? "no reason given";
  return { kind: NEVER_CONNECTED.test(reason) ? "passing" : "unknown", cause: `the connection failed (${reason})` };
}
