// The process's outgoing HTTP connections.
import { Agent, buildConnector } from "undici";
import { errorCode } from "./error-code.ts";

/** Longer than a caller's turn, so that a reply does not wait for a handshake. Node's own default is 4 s. */
const IDLE_MS = 60_000;
const RESET_CODES = ["ECONNRESET", "EPIPE", "UND_ERR_SOCKET"];

/** No connection was made, so nothing was sent. */
export class ConnectError extends Error {}

const connector = buildConnector({});
const connect: buildConnector.connector = (options, callback) =>
  connector(options, (error, socket) =>
    error ? callback(new ConnectError("could not connect", { cause: error }), null) : callback(null, socket),
  );

// The statechart holds the deadlines.
const options = { connect, headersTimeout: 0, bodyTimeout: 0 };
const warm = new Agent({ ...options, keepAliveTimeout: IDLE_MS });

/** A new connection for each request: slower, but never one that the server is just closing. */
export const freshConnections = new Agent({ ...options, pipelining: 0 });

/** For a request that is safe to repeat: uses a warm connection, and a fresh one if the server has dropped that. */
export async function overWarmConnection<T>(send: (connections: Agent) => Promise<T>): Promise<T> {
  try {
    return await send(warm);
  } catch (error) {
    if (!RESET_CODES.includes(errorCode(error) ?? "")) throw error;
    return send(freshConnections);
  }
}
