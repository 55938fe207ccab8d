// Lets several processes use one model process, so that each model is in memory once.
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { connect, createServer, type Socket } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type ModelProcess, modelProcess } from "./supervisor.ts";

type Variables = { readonly [name: string]: string };

/** A socket's path may have 103 bytes on macOS, and ours adds 26 to its folder's. */
const LONGEST_FOLDER_BYTES = 77;

let shared: Promise<Variables> | undefined;
let pings = 0;

/**
 * The environment variables with which a child's model jobs go to this process's model process. It starts with the
 * first job, and again after it dies. Nothing here keeps this process alive, and nothing needs closing.
 */
export function shareModels(): Promise<Variables> {
  shared ??= listen();
  return shared;
}

/** To the model process that a parent shares, or else to this process's own. */
export async function connectToModels(): Promise<Socket> {
  const path = process.env.TURNO_MODEL_SOCKET;
  if (!path) return (await modelProcess()).socket;
  const socket = connect(path);
  await once(socket, "connect");
  return socket.on("error", () => {});
}

async function listen(): Promise<Variables> {
  const { TURNO_MODEL_SOCKET } = process.env;
  if (TURNO_MODEL_SOCKET) return { TURNO_MODEL_SOCKET };
  // Windows cannot hand a connection to another process, so there each child has models of its own.
  if (process.platform === "win32") return {};
  // Only its owner may enter a folder that mkdtemp makes.
  const folder = mkdtempSync(join(Buffer.byteLength(tmpdir()) > LONGEST_FOLDER_BYTES ? "/tmp" : tmpdir(), "turno-"));
  process.once("exit", () => rmSync(folder, { recursive: true, force: true }));
  const path = join(folder, "models.sock");
  const server = createServer({ pauseOnConnect: true }, (socket) => {
    // Our copy is ours to close. Node would keep it open if the model process died just then, and the child would never know.
    const close = () => socket.destroy();
    handOver(socket).then(close, close);
  });
  await once(server.listen({ path, exclusive: true }).unref(), "listening");
  return { TURNO_MODEL_SOCKET: path };
}

/** From then on the child and the model process talk directly, at no cost to this one. */
async function handOver(socket: Socket): Promise<void> {
  // A child may learn of the model process's death, and connect again, before this process does.
  const answering = async () => ping(await modelProcess());
  await ping(await answering().catch(answering), socket);
}

/** Resolves once the model process has answered, and so has taken any `connection`. Rejects if it dies first. */
function ping(models: ModelProcess, connection?: Socket): Promise<ModelProcess> {
  const { child, socket } = models;
  const id = ++pings;
  return new Promise((resolve, reject) => {
    function take(answer: unknown): void {
      if (answer !== id) return;
      socket.off("close", reject);
      child.off("message", take);
      resolve(models);
    }
    socket.setMaxListeners(0).once("close", reject);
    child.setMaxListeners(0).on("message", take);
    // A failure is followed by "close", after which the next job gets a new process.
    child.send(id, connection, { keepOpen: true }, () => {});
  });
}
