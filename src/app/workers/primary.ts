// `turno serve`: a small process that holds the ports, and gives whole calls to workers. It never loads the engine.
import type { Agent } from "../../agent/definition.ts";
import { shareModels } from "../../onnx/sharing.ts";
import { logModelDeaths } from "../../onnx/supervisor.ts";
import type { gatherMetrics } from "../../ops/monitoring/gathered.ts";
import { readMetricsSettings } from "../../ops/monitoring/metrics-settings.ts";
import { packageFile } from "../../package-file.ts";
import type { gatherInspectors } from "../../server/inspector/gathered.ts";
import { newSecret } from "../../telephony/secret.ts";
import { readSettings, refuseInspectorPort } from "../../telephony/settings.ts";
import { openLog } from "../log.ts";
import type { ServeOptions, Serving } from "../serve.ts";
import { WorkerPool } from "./pool.ts";

interface PrimaryOptions extends Pick<ServeOptions, "agents" | "watch" | "inspect"> {
  /** For `turno bench`: agents that have been read already, and its own kind of worker. */
  loaded?: readonly Agent[];
  workerFile?: string;
}

/** Resolves once calls are being answered. If it rejects, it leaves nothing open. */
export async function serveWithWorkers(options: PrimaryOptions): Promise<Serving & { pool: WorkerPool }> {
  const { agents: paths, loaded, watch, inspect, workerFile = packageFile("dist/app/workers/main.js") } = options;
  const [settings, metricsSettings] = [readSettings(process.env), readMetricsSettings(process.env)];
  refuseInspectorPort(inspect?.port, settings);
  const log = openLog();
  logModelDeaths(log);
  let metrics: Awaited<ReturnType<typeof gatherMetrics>> | undefined;
  let inspector: Awaited<ReturnType<typeof gatherInspectors>> | undefined;
  const pool = new WorkerPool({
    file: workerFile,
    env: { ...process.env, ...(await shareModels()) },
    settings,
    orders: { key: newSecret(), paths, agents: loaded, watch, inspect: inspect && { words: inspect.words } },
    log,
    onStarted({ channel, started, exited }) {
      metrics?.add(() => channel.ask("metrics"), exited);
      if (started?.inspectorUrl) inspector?.add(started.inspectorUrl, exited);
    },
    beforeDismissal: () => metrics?.refresh(),
  });
  async function close(): Promise<void> {
    await pool.close();
    await Promise.all([metrics?.close(), inspector?.close()]);
  }

  try {
    if (metricsSettings) {
      metrics = await (await import("../../ops/monitoring/gathered.ts")).gatherMetrics(metricsSettings);
      log.info({ url: metrics.url }, "Serving metrics");
    }
    if (inspect) inspector = await (await import("../../server/inspector/gathered.ts")).gatherInspectors(inspect, log);
    const { url, pageUrl, agents } = await pool.start();
    let closed: Promise<void> | undefined;
    return {
      url,
      pageUrl,
      inspectorUrl: inspector?.url,
      names: agents.map(({ script }) => script.name),
      pool,
      close() {
        if (!closed) log.info({}, "stopping: live calls may finish");
        closed ??= close();
        return closed;
      },
    };
  } catch (error) {
    await close();
    throw error;
  }
}
