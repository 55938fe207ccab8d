// Who is asking. A tunnel makes every request come from loopback, so only a key counts.
import type { FastifyRequest } from "fastify";
import type { Receptionist } from "../../runtime/receptionist.ts";
import { type Archive, refusal } from "../archive.ts";
import type { RouteContext } from "../route-context.ts";
import { isSecret } from "../secret.ts";

export interface Visitor {
  key: string;
  /** An owner's one agent. An operator has none, and sees all. */
  agent?: string;
}

export interface StudioContext extends RouteContext {
  archive: Archive;
  /** The operator's, until the server stops. */
  key: string;
}

declare module "fastify" {
  interface FastifyRequest {
    /** Set on every route that needs a login. */
    visitor: Visitor;
  }
}

/** Cookies ignore ports, and two servers on one machine must not log each other out. The port is the browser's. */
export const cookieName = (port: number | string | null) => `turno-${port || "default"}`;

export async function holderOf(key: unknown, context: StudioContext): Promise<Visitor | undefined> {
  if (typeof key !== "string" || !key) return undefined;
  if (isSecret(key, context.key)) return { key };
  const login = await context.archive.findLogin(key);
  if (!login) return undefined;
  const visitor = { key, agent: login.agent ?? undefined };
  if (visitor.agent !== undefined && seenBy(visitor, context).length > 1)
    throw refusal(403, "Two agents here have your agent's name, so their calls cannot be told apart. Rename one.");
  return visitor;
}

export const visitorOf = (request: FastifyRequest, context: StudioContext) =>
  holderOf(request.cookies[cookieName(request.port)], context);

export const maySee = (visitor: Visitor, agent: string) => visitor.agent === undefined || visitor.agent === agent;

export function seenBy(visitor: Visitor, { receptionists }: RouteContext): Receptionist[] {
  return receptionists.filter(({ name }) => maySee(visitor, name));
}

/** The agent that a request is about, or undefined for all. An owner learns nothing of whether another exists. */
export function scopeOf(visitor: Visitor, asked: string | undefined): string | undefined {
  if (asked && !maySee(visitor, asked)) throw refusal(403, "This login does not see that agent.");
  return visitor.agent ?? (asked || undefined);
}
