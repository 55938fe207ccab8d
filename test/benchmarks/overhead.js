// The engine's own delay and cost, with services that answer at once. See docs/benchmarks.md.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { openStore } from "../../dist/adapters/store/store.js";
import { SimulatedCall } from "../../dist/simulation/simulated-call.js";
import { agentNamed, engine, LiveCall, officeOf, quantile, someSpeech, trimmed } from "./live-call.js";

const MINUTE_MS = 60_000;

function processorMs() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

/** Each caller hears a question, gives a whole answer, hears the reply begin, and calls again. */
async function underLoad(office, callers, rounds) {
  const answer = trimmed(someSpeech(1200));
  const delays = [];
  let callMs = 0;
  const startedAt = processorMs();
  await Promise.all(
    Array.from({ length: callers }, async (_, caller) => {
      await sleep((caller * 3000) / callers);
      for (let round = 0; round < rounds; round++) {
        const call = new LiveCall(office);
        await sleep(1500);
        const { toMs } = await call.say(answer);
        if (!(await call.until(() => call.played.at(-1) > toMs, 5000))) throw new Error("a call had no reply");
        delays.push(call.played.find((atMs) => atMs > toMs) - toMs - office.agent.settings.completeSilenceMs);
        callMs += call.nowMs;
        await call.hangUp();
      }
    }),
  );
  return {
    "added delay, p50": Math.round(quantile(delays, 0.5)),
    p95: Math.round(quantile(delays, 0.95)),
    ...(callers > 1 ? { "calls a core": Math.round(callMs / (processorMs() - startedAt)) } : {}),
  };
}

/** The time that each turn of a chat takes to work out, on a virtual clock. */
async function longCall() {
  const model = () => ({ parts: ["That is no trouble at all. ", "Is there anything else?"] });
  const call = new SimulatedCall(engine, agentNamed("chat"), { startsAt: Date.now(), from: null, model });
  const turns = [];
  await call.untilListening(MINUTE_MS);
  while (call.nowMs < 30 * MINUTE_MS) {
    const startedAt = performance.now();
    await call.say([`Could you tell me about item ${turns.length}?`]);
    await call.untilListening(MINUTE_MS);
    if (call.isOver) throw new Error("the long call ended early");
    turns.push({ atMs: call.nowMs, ms: performance.now() - startedAt });
  }
  return turns;
}

const data = mkdtempSync(join(tmpdir(), "turno-bench-"));
const store = await openStore({ env: { TURNO_DATA: data }, log: console });
const office = await officeOf("codes", { transcribe: async () => "four two seven one" }, store);
console.log("The delay that the engine adds to its wait for a whole answer, in ms");
console.table({ "1 call": await underLoad(office, 1, 8), "100 calls at once": await underLoad(office, 100, 5) });
await store.close();
rmSync(data, { recursive: true });

// The first call only has the code compiled.
await longCall();
const turns = [await longCall(), await longCall(), await longCall()].flat();
function medianFrom(minute) {
  const within = turns.filter(({ atMs }) => atMs >= minute * MINUTE_MS && atMs < (minute + 3) * MINUTE_MS);
  return quantile(
    within.map(({ ms }) => ms),
    0.5,
  ).toFixed(2);
}
console.log(
  `A turn takes ${medianFrom(0)} ms in a call's first three minutes, and ${medianFrom(27)} ms in minutes 27 to 30.`,
);
