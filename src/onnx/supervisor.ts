// Models run in a process of their own, because a fault in native code ends the whole process that it is in.
import { type ChildProcess, fork } from "node:child_process";
import type { Socket } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { packageFile } from "../package-file.ts";

export interface ModelProcess {
  child: ChildProcess;
  /** Carries this process's own jobs. */
  socket: Socket;
}

/** A process that cannot live is not started over and over without a rest. */
const LEAST_MS_BETWEEN_STARTS = 500;

/** Models make little garbage once loaded, so their threads collect what loading left and keep small heaps. */
const NODE_FLAGS = ["--expose-gc", "--max-semi-space-size=2"];
/** With a fixed threshold, glibc gives large blocks back when they are freed. Other allocators ignore it. */
const MALLOC_SETTINGS = { MALLOC_MMAP_THRESHOLD_: String(256 * 1024) };

let current: Promise<ModelProcess> | undefined;
let startedAt = -Infinity;
const logs = new Set<Log>();

interface Log {
  error(details: object, message: string): void;
}

/** Jobs outlive a model process, so only a log shows that it keeps dying. Gives the way to stop. */
export function logModelDeaths(log: Log): () => void {
  logs.add(log);
  return () => void logs.delete(log);
}

/** This process's model process, started if there is none or the last has died. It does not keep this one alive. */
export function modelProcess(): Promise<ModelProcess> {
  if (current) return current;
  const forget = () => {
    if (current === starting) current = undefined;
  };
  const starting = start(forget);
  starting.catch(forget);
  current = starting;
  return starting;
}

async function start(onEnd: () => void): Promise<ModelProcess> {
  const restMs = startedAt + LEAST_MS_BETWEEN_STARTS - performance.now();
  if (restMs > 0) await sleep(Math.min(restMs, LEAST_MS_BETWEEN_STARTS));
  startedAt = performance.now();
  const child = fork(packageFile("dist/onnx/process.js"), {
    execArgv: NODE_FLAGS,
    // A debugger's port or a preloaded agent is meant for the server.
    env: { ...MALLOC_SETTINGS, ...process.env, NODE_OPTIONS: undefined },
    stdio: ["ignore", "ignore", "inherit", "ipc", "pipe"],
  });
  await new Promise((resolve, reject) => child.on("spawn", resolve).on("error", reject));
  const socket = child.stdio[4] as Socket;
  // Whatever broke it, "close" follows.
  socket.on("error", () => {});
  socket.on("close", () => {
    onEnd();
    child.kill("SIGKILL");
  });
  child.once("exit", (code, signal) => {
    const how = signal ?? `exit code ${code}`;
    for (const log of logs) log.error({ pid: child.pid, how }, "The model process has died");
  });
  for (const handle of [child, child.channel, socket]) handle?.unref();
  return { child, socket };
}
