// How long each command, API route and library call takes, with an empty store and with a full one. After `npm run build`:
//   node test/benchmarks/commands.js [ROWS]
// The full store has ROWS calls and inbox entries, 50,000 by default. Each command runs once, with no input, and
// its processor time counts all its threads. Each route's figure is the median of five requests.
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { openStore } from "../../dist/adapters/store/store.js";
import { serve } from "../../dist/index.js";
import { fillStore as fillClinic, storeModelCalls } from "./busy-store.js";
import { quantile } from "./live-call.js";
import { copyRow, MUTE_ADAPTERS, playChat, storeCall } from "./stored-chat.js";

const ROWS = Number(process.argv[2] ?? 50_000);

const pathOf = (relative) => fileURLToPath(new URL(relative, import.meta.url));
const [turno, chat, clinic] = ["../../bin/turno.js", "agents/chat", "../../flows/dental-clinic"].map(pathOf);
const data = mkdtempSync(join(tmpdir(), "turno-bench-"));
const env = { ...process.env, TURNO_DATA: data, TURNO_EMBEDDINGS: "off", OPENAI_API_KEY: "unused", PORT: "0" };

const inAMonth = new Date(Date.now() + 30 * 86_400_000).toISOString().slice(0, 10);
const REMINDER = {
  number: "+12025550142",
  slots: { visit_day: inAMonth, visit_time: "15:00" },
  at: `${inAMonth}T10:00`,
};

const REPORT_USAGE = `data:text/javascript,import { writeSync } from "node:fs";
process.on("exit", () => writeSync(3, JSON.stringify(process.resourceUsage())));`;

function timeCommands(title, commands) {
  const figures = commands.map((args) => {
    const startedMs = performance.now();
    const { status, stderr, output } = spawnSync(process.execPath, ["--import", REPORT_USAGE, turno, ...args], {
      env,
      stdio: ["ignore", "ignore", "pipe", "pipe"],
    });
    if (status !== 0) throw new Error(`turno ${args.join(" ")}: ${stderr}`);
    const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(output[3]);
    return {
      command: args.filter((arg) => arg !== chat && arg !== clinic).join(" "),
      ms: Math.round(performance.now() - startedMs),
      "processor ms": Math.round((userCPUTime + systemCPUTime) / 1000),
      MiB: Math.round(maxRSS / 1024),
    };
  });
  console.log(title);
  console.table(figures);
}

async function fillStore() {
  const store = await openStore({ env, log: console });
  await storeCall(store, "first", await playChat(1));
  const nowMs = Date.now();
  await store.addToInbox({
    ...{ id: "first-0", callId: "first", agent: "Chat", createdAt: new Date(nowMs).toISOString(), kind: "lead" },
    ...{ name: "Ann Lee", phone: "+12025550142", text: "Please ring back about Friday.", slots: { count: 2 } },
  });
  await store.close();
  copyRow(data, "calls", "first", ROWS - 1);
  copyRow(data, "inbox", "first-0", ROWS - 1);
}

async function timeServer(agent, env, paths) {
  const [, key] = /#key=(\S+)/.exec(execFileSync(process.execPath, [turno, "login", "--all"], { env }));
  const figures = [];
  async function time(what, count, work) {
    const times = [];
    let result;
    while (times.length < count) {
      const startedMs = performance.now();
      result = await work(times.length);
      times.push(Math.round(performance.now() - startedMs));
    }
    figures.push({ what, "first ms": times[0], "median ms": quantile(times, 0.5) });
    return result;
  }
  const server = await time("serve()", 1, () => serve({ agents: [agent], env, adapters: MUTE_ADAPTERS }));
  async function request(method, path, body) {
    const headers = { authorization: `Bearer ${key}`, ...(body && { "content-type": "application/json" }) };
    const reply = await fetch(`${server.url}/api/v1/${path}`, { method, headers, body: JSON.stringify(body) });
    if (!reply.ok) throw new Error(`${path}: ${await reply.text()}`);
    return reply.json();
  }
  try {
    for (const path of paths) await time(path, 5, () => request("GET", path));
    if (agent === clinic) {
      const dials = [];
      await time("POST dials", 5, async () => dials.push(await request("POST", "dials", REMINDER)));
      await time("GET dials/ID", 5, (at) => request("GET", `dials/${dials[at].id}`));
      await time("DELETE dials/ID", 5, (at) => request("DELETE", `dials/${dials[at].id}`));
    }
  } finally {
    await time("close()", 1, () => server.close());
  }
  console.table(figures);
}

async function timeClinic() {
  // Its calls are for a day that is far off, so none is placed.
  const carrier = { TWILIO_ACCOUNT_SID: `AC${"0".repeat(32)}`, TWILIO_AUTH_TOKEN: "unused" };
  const nowhere = { TWILIO_BASE_URL: "http://127.0.0.1:9", PUBLIC_URL: "http://127.0.0.1:9" };
  const own = { ...env, ...carrier, ...nowhere, TURNO_DATA: join(data, "clinic") };
  const store = await openStore({ env: own, log: console });
  await storeModelCalls(store);
  await store.close();
  fillClinic(own.TURNO_DATA, { calls: ROWS, visits: ROWS / 5 });
  console.log(`The clinic, with as many calls and ${(ROWS / 5).toLocaleString("en")} visits`);
  await timeServer(clinic, own, ["visits", "visits?days=92", "calls?q=crown", "calls?q=zebra", "inbox?q=crown"]);
}

try {
  timeCommands("With no store", [
    ["--help"],
    ["calls"],
    ["understand"],
    ...["check", "visits", "test"].map((command) => [command, clinic]),
    ["chat", chat],
  ]);
  await fillStore();
  timeCommands(`With ${ROWS.toLocaleString("en")} calls and inbox entries`, [
    ["calls"],
    ["calls", "--limit", "20"],
    ["calls", "first"],
    ["replay", "first"],
    ["questions"],
    ["inbox"],
    ["inbox", "--csv"],
    ["tune", chat],
  ]);
  await timeServer(chat, env, [
    ...["agents", "calls", "calls?hasUnanswered=true", "calls?isTest=false", "calls/first"],
    ...["inbox", "inbox?state=done", "inbox?kind=message", "usage", "openapi.json"],
  ]);
  await timeClinic();
} finally {
  rmSync(data, { recursive: true });
}
