// The model process. Its main thread passes jobs to each model's thread, and runs only the briefest itself.
import { Socket } from "node:net";
import { pathToFileURL } from "node:url";
import { type JobTable, JobWorker } from "../support/job-worker.ts";
import { type JobRequest, type ModelAddress, receiveMessages, sendMessage } from "./messages.ts";
// Before any thread loads it.
import "./runtime.ts";

type Runner = (name: string, input: never, signal: AbortSignal) => Promise<unknown>;

const PARENT_SOCKET = 4;

const runners = new Map<string, Runner>();

function runnerFor(model: ModelAddress): Runner {
  const key = JSON.stringify(model);
  const runner = runners.get(key) ?? open(model);
  runners.set(key, runner);
  return runner;
}

function open({ file, data, isBrief }: ModelAddress): Runner {
  if (isBrief) {
    const loading: Promise<{ default: JobTable }> = import(pathToFileURL(file).href);
    return async (name, input, signal) => (await loading).default[name]?.(input, signal);
  }
  const worker = new JobWorker(file, data);
  return (name, input, signal) => worker.run(name, input, signal);
}

function serve(socket: Socket): void {
  const jobs = new Map<number, AbortController>();
  receiveMessages(socket, async (request: JobRequest) => {
    if ("abort" in request) return jobs.get(request.abort)?.abort();
    const { id, model, name, input } = request;
    const job = new AbortController();
    jobs.set(id, job);
    try {
      sendMessage(socket, { id, output: await runnerFor(model)(name, input as never, job.signal) });
    } catch (error) {
      if (!job.signal.aborted) sendMessage(socket, { id, error });
    }
    jobs.delete(id);
  });
  // Whatever broke it, "close" follows.
  socket.on("error", () => {});
  socket.on("close", () => {
    for (const job of jobs.values()) job.abort();
  });
}

process.title = "turno models";
// Ctrl-C and a service manager signal every process, and the server's last calls still need their models.
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => {});

const parent = new Socket({ fd: PARENT_SOCKET });
// There is nothing to save, and an orderly exit would abort in the middle of a native run.
parent.on("close", () => process.kill(process.pid, "SIGKILL"));
serve(parent);
process.on("message", (ping, socket) => {
  if (socket instanceof Socket) serve(socket);
  process.send?.(ping);
});
