// Everything that goes through Twilio's SDK: signatures, TwiML and the REST API.
import type Twilio from "twilio";
import type { CallContextUpdateOptions } from "twilio/lib/rest/api/v2010/account/call.js";
import type VoiceResponse from "twilio/lib/twiml/VoiceResponse.js";

/** "The call is not in progress": it ended before our request arrived. */
const CALL_ALREADY_OVER = 21220;

export interface TwilioSettings {
  accountSid: string;
  authToken: string;
  /** Stands in for `https://api.twilio.com`. No trailing slash. */
  baseUrl: string | undefined;
}

export interface TwilioAccount {
  /** Whether Twilio signed this form for this URL, with or without its port. */
  signed(signature: string, url: string, form: object): boolean;
  twiml(): VoiceResponse;
  endCall(callSid: string): Promise<void>;
  /** Interrupts the call with other TwiML. False if the call was already over. */
  redirectCall(callSid: string, twiml: VoiceResponse): Promise<boolean>;
}

/** The SDK takes no signal, so each request is given one by `signalOf`. */
export function restClient(
  twilio: typeof Twilio,
  { accountSid, authToken, baseUrl }: TwilioSettings,
  signalOf: () => AbortSignal,
) {
  const httpClient = new twilio.RequestClient({ keepAlive: false, maxSockets: 100 });
  httpClient.axios.interceptors.request.use((request) => {
    // The SDK's own timeout restarts with every byte, and its own base URL mangles a host such as `localhost`.
    request.signal = signalOf();
    if (baseUrl) request.url = request.url?.replace(/^https:\/\/[^/]+/, () => baseUrl);
    return request;
  });
  return twilio(accountSid, authToken, { httpClient });
}

/** Loads the SDK, which is slow: for start-up, never for a call. */
export async function openTwilioAccount(
  settings: TwilioSettings,
  requestMs: number,
  redirectMs = requestMs,
): Promise<TwilioAccount> {
  const { default: twilio } = await import("twilio");

  /** Gives a function that changes a call, and says whether the call was still in progress. */
  function updater(limitMs: number): (callSid: string, change: CallContextUpdateOptions) => Promise<boolean> {
    const { calls } = restClient(twilio, settings, () => AbortSignal.timeout(limitMs));
    return async (callSid, change) => {
      try {
        await calls(callSid).update(change);
        return true;
      } catch (error) {
        // A failed request carries its credentials, so only a description of it leaves here.
        const { status, code } = error as { status?: number; code?: number | string };
        // A 404 may also mean the wrong account, and then a caller who cannot be redirected is still there.
        if (code === CALL_ALREADY_OVER || (status === 404 && !change.twiml)) return false;
        if (code === "ERR_CANCELED") throw new Error(`no answer in ${limitMs} ms`);
        throw new Error(status ? `HTTP ${status}, error ${code ?? "unknown"}` : `no answer: ${code ?? "unreadable"}`);
      }
    };
  }
  const [end, redirect] = [updater(requestMs), updater(redirectMs)];

  return {
    signed: (signature, url, form) => twilio.validateRequest(settings.authToken, signature, url, form),
    twiml: () => new twilio.twiml.VoiceResponse(),
    endCall: async (callSid) => void (await end(callSid, { status: "completed" })),
    redirectCall: (callSid, twiml) => redirect(callSid, { twiml: twiml.toString() }),
  };
}
