import formBody from "@fastify/formbody";
import type { FastifyInstance, FastifyReply, FastifyRequest } from "fastify";
import type VoiceResponse from "twilio/lib/twiml/VoiceResponse.js";
import type { TwilioAccount } from "../adapters/line/twilio-account.ts";
import { callerNumber } from "../adapters/line/twilio-caller.ts";
import { DEFAULT_LANGUAGE } from "../agent/stock.ts";
import { callWordsOf, LANGUAGES } from "../language/index.ts";
import type { Receptionist } from "../runtime/receptionist.ts";
import type { RouteContext } from "./route-context.ts";
import { CLOSE } from "./switchboard.ts";
import { Tickets } from "./tickets.ts";

type Form = Record<string, unknown>;
type Webhook = FastifyRequest<{ Body: Form | undefined }>;

export async function twilioRoutes(
  app: FastifyInstance,
  {
    account,
    receptionists,
    switchboard,
    publicUrl,
    limits,
    log,
  }: RouteContext & { account: TwilioAccount | undefined },
): Promise<void> {
  const tickets = new Tickets(limits);
  const receptionistFor = directory(receptionists);

  // Twilio sends only forms. Anything else has no signature that could be right, and is refused as such.
  app.removeAllContentTypeParsers();
  app.addContentTypeParser("*", { parseAs: "buffer" }, (_request, _body, done) => done(null));
  await app.register(formBody);

  /** Adds a route that only Twilio can use. `answer` fills in the TwiML, or gives a reason to try elsewhere. */
  function webhook(path: string, answer: (form: Form, twiml: VoiceResponse) => string | undefined): void {
    app.post(path, (request: Webhook, reply) => {
      const { body: form = {}, headers } = request;
      const signature = headers["x-twilio-signature"];
      if (!account) return refuse(reply, 403, "TWILIO_AUTH_TOKEN is not set, so no signature can be checked");
      if (typeof signature !== "string") return refuse(reply, 403, "it has no X-Twilio-Signature header");
      if (!account.signed(signature, publicUrl() + request.url, form)) {
        const advice = headers["x-twilio-webhooks-signature-settings"]
          ? "it was signed with a shared key, and Turno checks signatures made with the auth token"
          : "check TWILIO_AUTH_TOKEN, and that PUBLIC_URL is the address that Twilio was given";
        return refuse(reply, 403, `its signature is wrong for ${publicUrl()}${path}: ${advice}`);
      }
      if (!field(form, "CallSid")) return refuse(reply, 400, "it has no CallSid");
      const twiml = account.twiml();
      const unavailable = answer(form, twiml);
      return unavailable ? refuse(reply, 503, unavailable) : reply.type("text/xml").send(twiml.toString());
    });
  }

  function refuse(reply: FastifyReply, status: number, reason: string): FastifyReply {
    log.warn({ status, reason }, "Refused a Twilio webhook");
    return reply.code(status).send("Refused. The server's log says why.\n");
  }

  webhook("/twilio/voice", (form, twiml) => {
    if (switchboard.draining) return "the server is stopping";
    const to = field(form, "To");
    const receptionist = receptionistFor(to);
    if (!receptionist) {
      log.warn({ to }, "Rejected a call: no agent lists this number under `numbers`");
      twiml.reject();
      return;
    }
    const from = callerNumber(field(form, "From"));
    const ticket = tickets.issue(field(form, "CallSid"), { receptionist, from, to: to || null });
    if (!ticket) return `${limits.pendingTokens} calls are already waiting for their streams`;
    twiml
      .connect({ action: `${publicUrl()}/twilio/stream-ended` })
      .stream({ url: `${publicUrl().replace(/^http/, "ws")}/twilio/stream` })
      .parameter({ name: "token", value: ticket.token });
    // Reached only if Twilio carries on from here instead of asking for the action.
    apologise(twiml, receptionist);
  });

  webhook("/twilio/stream-ended", (form, twiml) => {
    if (!tickets.find(field(form, "CallSid"))?.hungUp) apologise(twiml, receptionistFor(field(form, "To")));
    twiml.hangup();
    return undefined;
  });

  app.get("/twilio/stream", { websocket: true }, (socket) =>
    switchboard.accept(socket, ({ callSid, parameters }) => {
      const ticket = tickets.redeem(callSid, parameters.token);
      if (!account || !ticket) return { code: CLOSE.notAllowed, reason: "the token is wrong, used or expired" };
      return {
        receptionist: ticket.receptionist,
        caller: { line: "twilio", from: ticket.from, to: ticket.to },
        endPhoneLeg() {
          ticket.hungUp = true;
          return account.endCall(callSid);
        },
      };
    }),
  );
}

/** Finds the agent by the number dialled. A lone agent answers any number. */
function directory(receptionists: readonly Receptionist[]): (to: string) => Receptionist | undefined {
  const byNumber = new Map<string, Receptionist>();
  for (const receptionist of receptionists) {
    for (const number of new Set(receptionist.numbers)) {
      const other = byNumber.get(number);
      if (other) throw new Error(`The agents "${other.name}" and "${receptionist.name}" both answer ${number}.`);
      byNumber.set(number, receptionist);
    }
  }
  return (to) => (receptionists.length === 1 ? receptionists[0] : byNumber.get(to));
}

/** Spoken by Twilio's own voice, since ours is out of reach by then. */
function apologise(twiml: VoiceResponse, receptionist: Receptionist | undefined): void {
  const language = receptionist?.languages.find((code) => LANGUAGES.includes(code)) ?? DEFAULT_LANGUAGE;
  const { accent, cutOff } = callWordsOf(language);
  twiml.say({ language: accent as VoiceResponse.SayAttributes["language"] }, cutOff);
}

function field(form: Form, name: string): string {
  const value = form[name];
  return typeof value === "string" ? value : "";
}
