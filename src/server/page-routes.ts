import staticFiles from "@fastify/static";
import type { FastifyInstance, FastifyRequest } from "fastify";
import { packageFile } from "../package-file.ts";
import type { RouteContext } from "./route-context.ts";
import { isSecret } from "./secret.ts";
import { CLOSE } from "./switchboard.ts";

const PAGE_HEADERS = {
  "content-security-policy": "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
  "referrer-policy": "no-referrer",
  "x-content-type-options": "nosniff",
};

/** The call page. Its files are public; the agents' names and the calls need `key`. */
export async function pageRoutes(
  app: FastifyInstance,
  { key, receptionists, switchboard, publicUrl, limits }: RouteContext & { key: string },
): Promise<void> {
  /** Browsers name the site that a request comes from, and a page cannot forge that. */
  function isCrossSite({ headers: { origin, host } }: FastifyRequest): boolean {
    return origin !== undefined && ![`http://${host}`, `https://${host}`, new URL(publicUrl()).origin].includes(origin);
  }

  app.addHook("onRequest", async (request, reply) => {
    if (isCrossSite(request)) return reply.code(403).send("Requests from other sites are refused.\n");
    reply.headers(PAGE_HEADERS);
  });

  await app.register(staticFiles, { root: packageFile("src/studio"), wildcard: false });

  app.get("/browser/agents", (request, reply) => {
    reply.header("cache-control", "no-store");
    if (!isSecret(request.headers.authorization, `Bearer ${key}`)) {
      return reply.code(403).send("Open the link that the server printed.\n");
    }
    return receptionists.map(({ name, languages }) => ({ name, languages }));
  });

  app.get("/browser/stream", { websocket: true }, (socket) =>
    switchboard.accept(socket, ({ parameters }) => {
      if (!isSecret(parameters.key, key)) return { code: CLOSE.notAllowed, reason: "the key is wrong" };
      const receptionist = receptionists.find((_, position) => String(position) === parameters.agent);
      if (!receptionist) return { code: CLOSE.notAllowed, reason: "there is no such agent" };
      if (switchboard.callsOn("browser") >= limits.browserCalls) {
        return { code: CLOSE.tryLater, reason: "every browser line is in use" };
      }
      return {
        receptionist,
        caller: { line: "browser", from: null, to: null },
        onAnswered: (call, line) => call.onTranscript((entry) => line.send("transcript", entry)),
      };
    }),
  );
}
