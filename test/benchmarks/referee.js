// Whole phone calls, timed from outside by the referee whose folder TURNO_REFEREE names. See docs/benchmarks.md.
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const RUNS = 3;
/** The slowest median that is allowed, in ms. */
const TARGETS = { closed: 470, dictated: 480, open: 1320, "slow-tool": 1000, interrupt: 580, "short-interrupt": 580 };
const MOST_REQUESTS = { transcriptions: 500, completions: 120 };

const folder = process.env.TURNO_REFEREE;
if (!folder || !existsSync(join(folder, "run.mjs"))) {
  console.error("Set TURNO_REFEREE to the folder that holds the referee's run.mjs.");
  process.exit(2);
}
const agents = readdirSync(join(folder, "agents")).map((name) => join(folder, "agents", name));
const scratch = mkdtempSync(join(tmpdir(), "turno-bench-"));

function referee(...options) {
  const report = join(scratch, "report.json");
  const engine = [process.execPath, "bin/turno.js", "serve", ...agents];
  const run = spawnSync(process.execPath, [join(folder, "run.mjs"), "--json", report, ...options, "--", ...engine]);
  if (run.status !== 0) throw new Error(`The referee failed:\n${run.stderr}`);
  const { groups, cost, results } = JSON.parse(readFileSync(report, "utf8"));
  const failed = results.filter(({ ok }) => !ok);
  for (const { id, why } of failed) console.log(`${id}: ${why}`);
  return { groups, cost, failed: failed.length, calls: results.length };
}

const runs = Array.from({ length: RUNS }, () => referee());
const row = (most, figureOf) => ({
  "at most": most,
  ...Object.fromEntries(runs.map((run, i) => [`run ${i + 1}`, figureOf(run)])),
});
const rows = [
  ["failed calls", row(0, ({ failed }) => failed)],
  ...Object.entries(TARGETS).map(([group, most]) => [`${group}, p50`, row(most, ({ groups }) => groups[group].p50)]),
  ...Object.entries(MOST_REQUESTS).map(([kind, most]) => [kind, row(most, ({ cost }) => cost[kind])]),
];
console.log(`The referee's ${runs[0].calls} calls`);
console.table(Object.fromEntries(rows));
if (rows.some(([, { "at most": most, ...figures }]) => Object.values(figures).some((figure) => !(figure <= most)))) {
  console.log("A target was missed.");
  process.exitCode = 1;
}

const loads = [
  [4, 1],
  [50, 6],
  [100, 12],
].map(([parallel, repeat]) => {
  const { groups, cost, calls, failed } = referee("--only", "closed,open", "--parallel", parallel, "--repeat", repeat);
  const { callsPerCore, peakMiB, refereeLagMs } = cost;
  const times = { "closed, p95": groups.closed.p95, "open, p95": groups.open.p95 };
  return [`${parallel} at once`, { calls, failed, ...times, callsPerCore, peakMiB, refereeLagMs }];
});
console.table(Object.fromEntries(loads));
rmSync(scratch, { recursive: true });
