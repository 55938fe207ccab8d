import type { AddressInfo } from "node:net";
import webSockets from "@fastify/websocket";
import Fastify, { type FastifyInstance } from "fastify";
import { openTwilioAccount } from "../adapters/line/twilio-account.ts";
import type { Log } from "../runtime/ports.ts";
import type { Receptionist } from "../runtime/receptionist.ts";
import type { Archive } from "./archive.ts";
import { asteriskRoutes } from "./asterisk-routes.ts";
import { LIMITS, type Limits } from "./limits.ts";
import { newSecret } from "./secret.ts";
import { type Env, localUrl, readSettings } from "./settings.ts";
import { studioRoutes } from "./studio/routes.ts";
import { Switchboard } from "./switchboard.ts";
import { telnyxRoutes } from "./telnyx-routes.ts";
import { twilioRoutes } from "./twilio-routes.ts";

export interface Server {
  url: string;
  /** The studio, with the operator's key. For the operator's eyes, not for a log. */
  pageUrl: string;
  /** Refuses new calls, lets live ones finish until `TURNO_DRAIN_MS`, stops the rest and releases the port. */
  close(): Promise<void>;
}

interface ServerOptions {
  receptionists: readonly Receptionist[];
  archive: Archive;
  env: Env;
  log: Log;
  limits?: Partial<Limits>;
}

export async function startServer({ receptionists, archive, env, log, ...options }: ServerOptions): Promise<Server> {
  const settings = readSettings(env);
  const limits = { ...LIMITS, calls: settings.maxCalls ?? LIMITS.calls, ...options.limits };
  const account = settings.twilio && (await openTwilioAccount(settings.twilio, limits.hangUpMs, limits.redirectMs));
  const switchboard = new Switchboard(limits, log);
  const key = newSecret();
  const context = { receptionists, switchboard, limits, log, publicUrl: () => settings.publicUrl ?? url };

  const app = Fastify({
    bodyLimit: limits.bodyBytes,
    requestTimeout: 15_000,
    forceCloseConnections: true,
    routerOptions: { maxParamLength: 500 },
  });
  app.addHook("onError", async (request, _reply, error) => {
    log.warn({ route: request.routeOptions.url, reason: error.message }, "A request failed");
  });
  const socketOptions = { maxPayload: limits.frameBytes, closeTimeout: limits.socketCloseMs };
  await app.register(webSockets, {
    options: socketOptions,
    errorHandler(error, socket) {
      log.warn({ reason: error.message }, "A media stream failed");
      socket.terminate();
    },
  });
  app.get("/healthz", (_request, reply) =>
    switchboard.draining ? reply.code(503).send("draining\n") : reply.send("ok\n"),
  );
  await app.register(twilioRoutes, { ...context, account });
  await app.register(studioRoutes, { ...context, archive, key });
  await app.register(telnyxRoutes, { ...context, publicKey: settings.telnyxKey });
  await app.register(asteriskRoutes, { ...context, audioSocket: settings.audioSocket });
  const url = await listen(app, settings);

  let closed: Promise<void> | undefined;
  return {
    url,
    // A fragment never leaves the browser, so no proxy on the way can log the key.
    pageUrl: `${url}/#key=${key}`,
    close() {
      closed ??= switchboard.drain(settings.drainMs).then(() => app.close());
      return closed;
    },
  };
}

/** Returns the address at which this machine reaches the server. */
async function listen(app: FastifyInstance, { host, port }: { host: string; port: number }): Promise<string> {
  try {
    await app.listen({ host, port });
  } catch (error) {
    await app.close();
    const { code, message } = error as NodeJS.ErrnoException;
    throw new Error(
      code === "EADDRINUSE"
        ? `Port ${port} on ${host} is already in use. Stop what is using it, or set PORT to another port.`
        : `Cannot listen on HOST ${host}, PORT ${port}: ${message}`,
    );
  }
  return localUrl(host, (app.server.address() as AddressInfo).port);
}
