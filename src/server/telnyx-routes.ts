import type { KeyObject } from "node:crypto";
import type { FastifyInstance } from "fastify";
import { TELNYX } from "../adapters/line/telnyx-frames.ts";
import { signatureFault } from "../adapters/line/telnyx-signature.ts";
import { announce, keepRawBodies, NO_AGENT, type RawForm, type Refusal, refuse } from "./announced-calls.ts";
import { receptionistFor } from "./directory.ts";
import type { RouteContext } from "./route-context.ts";
import { CLOSE } from "./switchboard.ts";
import { apologise, connectStream, HANG_UP, REJECT } from "./texml.ts";
import { type Ticket, Tickets } from "./tickets.ts";

export async function telnyxRoutes(
  app: FastifyInstance,
  { publicKey, ...context }: RouteContext & { publicKey: KeyObject | undefined },
): Promise<void> {
  const { receptionists, switchboard, publicUrl, limits, log } = context;
  const tickets = new Tickets(limits);
  /** The calls that we have hung up on, until Telnyx asks what to do with the caller. */
  const leaving = new Map<Ticket, () => void>();
  keepRawBodies(app);

  /** Keeps a server that is stopping up for that request, or its last caller would hear Telnyx's error message. */
  async function seeOff(ticket: Ticket): Promise<void> {
    ticket.needsNoApology = true;
    let deadline: NodeJS.Timeout | undefined;
    await new Promise<void>((resolve) => {
      leaving.set(ticket, resolve);
      deadline = setTimeout(resolve, limits.hangUpMs);
    });
    clearTimeout(deadline);
    leaving.delete(ticket);
  }

  /** Adds a route that only Telnyx can use. `answer` gives the TeXML. */
  function webhook(path: string, answer: (callSid: string, form: URLSearchParams) => string | Refusal): void {
    app.post<RawForm>(path, ({ headers, body = Buffer.alloc(0) }, reply) => {
      const reason = publicKey
        ? signatureFault(publicKey, headers, body)
        : "TELNYX_PUBLIC_KEY is not set, so no signature can be checked";
      if (reason) return refuse(reply, log, { status: 403, reason });
      const form = new URLSearchParams(body.toString());
      const callSid = form.get("CallSid");
      const texml = callSid ? answer(callSid, form) : { status: 400, reason: "it has no CallSid" };
      return typeof texml === "string" ? reply.type("text/xml").send(texml) : refuse(reply, log, texml);
    });
  }

  webhook("/telnyx/voice", (id, form) => {
    const ticket = announce(context, tickets, { id, from: form.get("From"), to: form.get("To") });
    if (ticket === NO_AGENT) return REJECT;
    return "status" in ticket ? ticket : connectStream(publicUrl(), id, ticket.token);
  });

  webhook("/telnyx/stream-ended", (callSid, form) => {
    const ticket = tickets.find(callSid);
    if (!ticket?.needsNoApology) return apologise(receptionistFor(receptionists, form.get("To") ?? ""));
    leaving.get(ticket)?.();
    return HANG_UP;
  });

  app.get("/telnyx/stream", { websocket: true }, (socket) =>
    switchboard.accept(
      socket,
      ({ parameters: { call, token } }) => {
        const ticket = typeof call === "string" ? tickets.redeem(call, token) : undefined;
        if (!ticket) return { code: CLOSE.notAllowed, reason: "the token is wrong, used or expired" };
        return {
          receptionist: ticket.receptionist,
          caller: { line: "telnyx", from: ticket.from, to: ticket.to },
          onAnswered(_call, stream) {
            stream.onHangUp = () => seeOff(ticket);
          },
        };
      },
      TELNYX,
    ),
  );
}
