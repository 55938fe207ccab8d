// Twilio's Messages endpoint, which refuses what the real one is documented to refuse.
import { Answers, type Delivery, json, LoopbackService, type Received, Rejection, type Reply } from "./loopback.ts";

const SID = `AC${"0".repeat(32)}`;
const TOKEN = "twilio-auth-token";
const E164 = /^\+[1-9]\d{6,14}$/;

const error = (status: number, code: number) => json({ status, code, message: `refused, with ${TOKEN}` }, status);

export class TwilioMessages extends LoopbackService {
  readonly messages = new Answers<{ To: string; From: string; Body: string }, Delivery & { code?: number }>({});

  get env() {
    return { TWILIO_ACCOUNT_SID: SID, TWILIO_AUTH_TOKEN: TOKEN, TWILIO_BASE_URL: this.origin };
  }

  protected async answer({ method, url, headers, body }: Received): Promise<[Reply, Delivery]> {
    const need = (holds: unknown, status: number, code: number) => {
      if (!holds) throw new Rejection(error(status, code));
    };
    need(headers.authorization === `Basic ${btoa(`${SID}:${TOKEN}`)}`, 401, 20003);
    need(method === "POST" && url === `/2010-04-01/Accounts/${SID}/Messages.json`, 404, 20404);
    need(headers["content-type"]?.startsWith("application/x-www-form-urlencoded"), 400, 21604);
    const { To = "", From = "", Body = "", ...others } = Object.fromEntries(new URLSearchParams(body.toString()));
    need(Object.keys(others).length === 0, 400, 20001);
    need(E164.test(To), 400, 21211);
    need(E164.test(From), 400, 21212);
    need(Body, 400, 21602);
    need(Body.length <= 1600, 400, 21617);
    const answer = this.messages.take({ To, From, Body });
    const queued = json({ sid: `SM${"1".repeat(32)}`, status: "queued" }, 201);
    return [answer.status ? error(answer.status, answer.code ?? 20000 + answer.status) : queued, answer];
  }
}
