// Runs a server, for the library and for each worker of `turno serve` alike.

import { randomUUID } from "node:crypto";
import { packageProblems } from "../adapters/needed-packages.ts";
import type { Adapters } from "../adapters/providers.ts";
import { dataFolder, openStore } from "../adapters/store/store.ts";
import type { ToolFunctions } from "../adapters/tools/function.ts";
import type { Agent } from "../agent/definition.ts";
import { formatProblem } from "../agent/load.ts";
import { logModelDeaths } from "../onnx/supervisor.ts";
import { takeName } from "../ops/identity/enrol.ts";
import { reclaimNames } from "../ops/identity/served.ts";
import { monitoringFor } from "../ops/monitoring/open.ts";
import { enforceRetention } from "../ops/privacy/retention.ts";
import { recoverLostCalls } from "../ops/recovery.ts";
import type { InspectOptions } from "../runtime/inspection.ts";
import { type Server, startServer } from "../server/server.ts";
import type { Tally } from "../support/tally.ts";
import { within } from "../support/within.ts";
import { Cluster } from "../telephony/cluster/cluster.ts";
import type { Primary } from "../telephony/cluster/primary.ts";
import { readSettings } from "../telephony/settings.ts";
import { readAgents } from "./agent-runtime.ts";
import { openArchive } from "./archive/archive.ts";
import { openEditor } from "./edit/editor.ts";
import { openLog } from "./log.ts";
import { dialsOf } from "./outbound/dials.ts";
import { Reloader } from "./reload.ts";
import type { SharedServices } from "./revision.ts";
import { openServedAgents } from "./served-agent.ts";
import { checkFunctions } from "./tools.ts";
import { typedCaller } from "./try/typed-caller.ts";
import { followReload } from "./workers/follow.ts";

/** What is left by then waits for another server. */
const RECOVERY_MS = 1000;

export interface ServeOptions {
  /** The agents' folders. */
  agents: readonly string[];
  /** A function for each tool that has `function: true`, by the tool's name. */
  tools?: ToolFunctions;
  /** Each takes the place of what the agents name under `services`. */
  adapters?: Adapters;
  /** Read in place of `process.env`. */
  env?: { readonly [name: string]: string | undefined };
  /** Picks up edits for new calls. */
  watch?: boolean;
  /** Streams live calls to Stately's inspector. */
  inspect?: InspectOptions;
}

export interface Serving {
  url: string;
  /** The studio, with the operator's key. Keep it out of logs. */
  pageUrl: string;
  /** With `inspect`: the inspector's page, with its token. Keep it out of logs. */
  inspectorUrl?: string;
  /** Each agent's `name` at start-up. */
  names: readonly string[];
  /** Refuses new calls, lets live ones finish until `TURNO_DRAIN_MS`, and closes all that `serve` opened. */
  close(): Promise<void>;
}

/** What makes a server one of several workers. */
export interface WorkerLink {
  id: string;
  primary: Primary;
  tally: Tally;
  /** Has the other workers follow. */
  reloaded(position: number, agent: Agent): void;
}

/** Resolves once calls are being answered. If it rejects, it leaves nothing open. */
export async function serve(options: ServeOptions): Promise<Serving> {
  const { serving, lead } = await openServer(readChecked(options), options);
  await lead().catch((error) => serving.close().then(() => Promise.reject(error)));
  return serving;
}

/** Mistakes come first, since none is worth waiting for the models' download. */
export function readChecked(options: ServeOptions): Agent[] {
  checkOptions(options);
  const { agents: paths, tools, adapters, env = process.env } = options;
  readSettings(env);
  const agents = readAgents(paths, env, Boolean(adapters?.model));
  for (const agent of agents) checkFunctions(agent, tools);
  const missing = agents.flatMap((agent) => packageProblems(agent, adapters));
  if (missing.length) throw new Error(missing.map(formatProblem).join("\n"));
  return agents;
}

export type OpenServer = Awaited<ReturnType<typeof openServer>>;

/** It answers calls, and leaves the rest of a server's work until `lead`. */
export async function openServer(
  agents: readonly Agent[],
  options: ServeOptions & Pick<SharedServices, "onCall">,
  worker?: WorkerLink,
) {
  const { agents: paths, tools, adapters, env = process.env, watch, onCall } = options;
  const log = openLog();
  const monitoring = monitoringFor(env, log, Boolean(worker));
  const inspector =
    options.inspect && (await import("../server/inspector/open.ts")).inspectorFor(options.inspect, env, log);
  const node = worker?.id ?? randomUUID();
  const store = { ...(await openStore({ env, log, node })), ...(worker && { tally: worker.tally }) };
  const shared = { env, store: monitoring.around(store), log, tools, adapters, onCall, inspect: inspector?.inspect };
  const opened = await openServedAgents(paths, agents, shared);
  const servedAgents = opened.flatMap((each) => (each.status === "fulfilled" ? each.value : []));
  const served = () => servedAgents.map(({ agent }) => agent);
  for (const [position, each] of servedAgents.entries()) each.onReplaced = () => worker?.reloaded(position, each.agent);
  const archive = openArchive(dataFolder(env), served, env.DATABASE_URL);
  const reloader = new Reloader(servedAgents, shared);
  const editor = openEditor(servedAgents, shared, reloader);
  let recovering = Promise.resolve();
  const onLoss = () => {
    recovering = recovering
      .then(() => reclaimNames(store, served()))
      .then(() =>
        recoverLostCalls({ store, owners: servedAgents, lastKnown: ({ header }) => archive.lastKnown(header.id), log }),
      )
      .catch((err) => log.error({ err }, "Calls that a dead server left open could not be ended yet"));
  };
  const isShared = Boolean(env.DATABASE_URL);
  const cluster = new Cluster({ id: node, store, isShared, primary: worker?.primary, onLoss, log });
  let server: Server | undefined;
  let warmed: Promise<unknown> | undefined;
  let following = Promise.resolve();
  let stopWatching: (() => Promise<void>) | undefined;
  let stopSweeping: (() => Promise<void>) | undefined;
  const stopLoggingDeaths = logModelDeaths(log);
  const close = async () => {
    stopLoggingDeaths();
    await Promise.all([stopWatching?.(), editor.close(), server?.close(), following]);
    await within(RECOVERY_MS, recovering);
    await Promise.all([archive.close(), ...servedAgents.map((each) => each.close())]);
    await inspector?.close();
    await Promise.all([stopSweeping?.(), monitoring.close()]);
    await store.close();
  };

  try {
    for (const each of opened) if (each.status === "rejected") throw each.reason;
    await monitoring.open(() => server?.relayedCalls() ?? 0);
    await inspector?.listen();
    server = await startServer({
      liveAgents: servedAgents,
      archive,
      editor,
      openTypedCaller: (show) => typedCaller(servedAgents, shared.store, show),
      cluster,
      dials: dialsOf(store, servedAgents),
      env,
      log,
    });
    for (const agent of served()) await takeName(store, agent);
  } catch (error) {
    await close();
    throw error;
  }

  let closed: Promise<void> | undefined;
  const serving: Serving = {
    url: server.url,
    pageUrl: server.pageUrl,
    inspectorUrl: inspector?.url,
    names: servedAgents.map(({ name }) => name),
    close() {
      if (!closed && !worker) log.info({}, "stopping: live calls may finish");
      closed ??= close();
      return closed;
    },
  };
  const { ownUrl, drain, startDialling } = server;
  return {
    serving,
    ownUrl,
    served,
    metrics: monitoring.snapshot,
    /** Settles once the fixed sentences are rendered, if it leads. */
    warmed: async () => void (await warmed),
    /** Takes up what one process does for the whole server. */
    async lead(): Promise<void> {
      await store.runJobs();
      if (worker) startDialling();
      warmed = Promise.all(servedAgents.map((each) => each.warm()));
      stopSweeping = enforceRetention({ store, dataFolder: dataFolder(env), log, served });
      if (watch) stopWatching = await (await import("./watch.ts")).watchAgents(servedAgents, shared, reloader);
    },
    adopt(position: number, agent: Agent): Promise<void> {
      const followed = following.then(() => followReload(servedAgents[position], agent, shared));
      following = followed.catch(() => {});
      return followed;
    },
    async drain(): Promise<void> {
      await Promise.all([stopWatching?.(), drain()]);
    },
  };
}

const METHODS: { readonly [adapter: string]: string } = { recogniser: "transcribe", model: "complete", voice: "speak" };

/** A program in plain JavaScript would otherwise learn of these from its first caller. */
function checkOptions({ agents, adapters = {} }: ServeOptions): void {
  if (!Array.isArray(agents) || !agents.length || agents.some((path) => typeof path !== "string")) {
    throw new Error("serve: `agents` must be a list of one or more folders");
  }
  for (const [name, adapter] of Object.entries(adapters)) {
    const method = METHODS[name];
    if (!method) throw new Error(`serve: adapters.${name} is not one of ${Object.keys(METHODS).join(", ")}`);
    if (adapter && typeof adapter[method] !== "function")
      throw new Error(`serve: adapters.${name} needs a \`${method}\` method`);
  }
  if (adapters.voice && !adapters.voice.id)
    throw new Error("serve: adapters.voice needs an `id`, which keys its cached sentences");
}
