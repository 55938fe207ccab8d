import type { FastifyInstance } from "fastify";
import type VoiceResponse from "twilio/lib/twiml/VoiceResponse.js";
import type { TwilioAccount } from "../adapters/line/twilio-account.ts";
import { callerNumber } from "../adapters/line/twilio-caller.ts";
import { type PhoneLeg, PhoneLine } from "../adapters/line/twilio-phone.ts";
import { receptionistFor, refuseSharedNumbers } from "./directory.ts";
import { dialFallback } from "./fallback-number.ts";
import type { RouteContext } from "./route-context.ts";
import { CLOSE } from "./switchboard.ts";
import { type Ticket, Tickets } from "./tickets.ts";
import { callerHasGone, Transfers } from "./transfers.ts";
import { apologise, connectStream } from "./twiml.ts";
import { type Fields, signedWebhooks } from "./webhooks.ts";

export async function twilioRoutes(
  app: FastifyInstance,
  { account, ...context }: RouteContext & { account: TwilioAccount | undefined },
): Promise<void> {
  const { receptionists, switchboard, publicUrl, limits, log } = context;
  refuseSharedNumbers(receptionists);
  const tickets = new Tickets(limits);
  const transfers = new Transfers(publicUrl);
  const webhook = await signedWebhooks(app, account, context);

  /** Rings the business's own number. Without one, it gives the reason back. */
  function divert(field: Fields, twiml: VoiceResponse, reason: string): string | undefined {
    const receptionist = receptionistFor(receptionists, field("To"));
    if (!dialFallback(twiml, receptionist, field)) return reason;
    log.warn({ agent: receptionist?.name, callSid: field("CallSid"), reason }, "Sent a call to the fallback number");
  }

  /** For a caller whom no agent is waiting for. */
  function letGo(field: Fields, twiml: VoiceResponse): void {
    const isStranded = !tickets.find(field("CallSid"))?.needsNoApology && !callerHasGone(field);
    if (isStranded && divert(field, twiml, "its stream was lost or refused"))
      apologise(twiml, receptionistFor(receptionists, field("To")));
    twiml.hangup();
  }

  function phoneLeg(account: TwilioAccount, callSid: string, ticket: Ticket): PhoneLeg {
    return {
      callSid,
      end() {
        ticket.needsNoApology = true;
        return account.endCall(callSid);
      },
      async dial(transfer) {
        const twiml = account.twiml();
        transfers.begin(callSid, ticket, transfer, twiml);
        if (!(await account.redirectCall(callSid, twiml))) transfer.lose();
      },
    };
  }

  webhook("/twilio/voice", (field, twiml) => {
    if (switchboard.draining) return divert(field, twiml, "the server is stopping");
    const to = field("To");
    const receptionist = receptionistFor(receptionists, to);
    if (!receptionist) {
      log.warn({ to }, "Rejected a call: no agent lists this number under `numbers`");
      twiml.reject();
      return;
    }
    // A webhook that comes again must not find the server full of its own call.
    const refusal = switchboard.refusalFor(receptionist);
    if (refusal && !tickets.find(field("CallSid"))) return divert(field, twiml, refusal);
    const from = callerNumber(field("From"));
    const ticket = tickets.issue(field("CallSid"), { receptionist, from, to: to || null });
    if (!ticket) return divert(field, twiml, `${limits.pendingTokens} calls are already waiting for their streams`);
    connectStream(twiml, publicUrl(), ticket.token);
    // Reached only if Twilio carries on from here instead of asking for the action.
    if (!dialFallback(twiml, receptionist, field)) apologise(twiml, receptionist);
  });

  webhook("/twilio/stream-ended", (field, twiml) => void (transfers.streamEnded(field, twiml) || letGo(field, twiml)));
  webhook("/twilio/transfer/whisper", (field, twiml) => void transfers.whisper(field, twiml));
  webhook("/twilio/transfer/key", (field, twiml) => void transfers.key(field, twiml));
  webhook("/twilio/transfer/answered", (field) => void transfers.answered(field));
  webhook("/twilio/transfer/ended", (field, twiml) => void (transfers.dialEnded(field, twiml) || letGo(field, twiml)));

  app.get("/twilio/stream", { websocket: true }, (socket) =>
    switchboard.accept(socket, ({ callSid, parameters }) => {
      const transfer = transfers.returning(callSid, parameters.token);
      if (transfer) return { resume: transfer.resume };
      const ticket = tickets.redeem(callSid, parameters.token);
      if (!account || !ticket) return { code: CLOSE.notAllowed, reason: "the token is wrong, used or expired" };
      return {
        receptionist: ticket.receptionist,
        caller: { line: "twilio", from: ticket.from, to: ticket.to },
        lineOver: (stream) => new PhoneLine(stream, phoneLeg(account, callSid, ticket), log),
      };
    }),
  );
}
