// A real server for salons, each with the stock receptionist and two diaries, whose texts go to a stand-in carrier.
import { randomUUID } from "node:crypto";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { addDays } from "../../src/adapters/calendar/wall-clock.ts";
import { openStore } from "../../src/adapters/store/store.ts";
import { systemClock } from "../../src/adapters/system-clock.ts";
import { answerCall, openRuntime, readAgents } from "../../src/app/agent-runtime.ts";
import { serve } from "../../src/app/serve.ts";
import { localTimeAt } from "../../src/support/local-time.ts";
import { closedAfterAll, Turno } from "../end-to-end/turno.ts";
import { recogniser } from "../library/program.ts";
import { signIn } from "../server/fixtures.ts";
import { writeAgent } from "../stand-ins/agents.ts";
import { TelnyxApi } from "../stand-ins/telnyx-api.ts";

/** Where it is just past noon now, whenever the test runs. */
const hoursWest = new Date().getUTCHours() - 12;
export const timezone = `Etc/GMT${hoursWest < 0 ? "" : "+"}${hoursWest}`;
export const today = localTimeAt(Date.now(), timezone).slice(0, 10);
export const inDays = (days) => addDays(today, days);

const log = { info() {}, warn() {}, error() {} };

/** `salons` gives, by each one's name, the providers of its diaries `Maria` and `Jake`, and any notice. `keys` go to every agent. */
export async function startSalons(salons, { keys = {}, env: more = {} } = {}) {
  const turno = new Turno();
  const telnyx = closedAfterAll(await new TelnyxApi().start());
  const env = {
    ...telnyx.env,
    PORT: "0",
    TURNO_DATA: turno.data,
    TURNO_DRAIN_MS: "0",
    TURNO_EMBEDDINGS: "off",
    ...more,
  };
  const folders = {};
  for (const [index, [name, { Maria = {}, Jake = {}, noticeMinutes }]] of Object.entries(salons).entries()) {
    const calendar = {
      kinds: { cut: { minutes: 60, label: "haircut" }, colour: 120 },
      ...{ stepMinutes: 60, horizonDays: 60, noticeMinutes, confirmation: "text", reminder: "text" },
      diaries: { Maria, Jake: { ...Jake, kinds: ["cut"] } },
    };
    const agent = { name, numbers: [`+1202555010${index}`], timezone, hours: { "mon-sun": "09:00-17:00" }, calendar };
    folders[name] = join(turno.folder, name);
    mkdirSync(folders[name]);
    writeAgent(JSON.stringify({ ...agent, ...keys, languages: ["en", "es"] }), folders[name]);
  }
  const adapters = { recogniser, voice: { id: "mute", async *speak() {} } };
  const store = closedAfterAll(await openStore({ env, log }));
  const server = closedAfterAll(await serve({ agents: Object.values(folders), env, adapters }));

  async function ownerOf(name) {
    const key = randomUUID();
    await store.addLogin(key, name);
    const link = `${server.url}/#key=${key}`;
    const cookie = await signIn(server.url, link);
    const ask = (path, init = {}) => fetch(`${server.url}/${path}`, { ...init, headers: { cookie, ...init.headers } });
    const json = async (path) => (await ask(path)).json();
    const agenda = async (day) => (await json(`api/agenda?day=${day}`)).days[0];
    return {
      ...{ link, ask, json, agenda },
      times: async (query) => (await json(`api/agenda/times?${new URLSearchParams(query)}`)).times,
      /** Each entry of a day as a line. */
      lines: async (day) =>
        (await agenda(day)).entries.map((each) => `${each.time}-${each.until} ${each.diary} ${each.type} ${each.name}`),
      /** Gives "done", or else the status and the refusal. */
      async change(change, query = "") {
        const body = JSON.stringify({ key: randomUUID(), ...change });
        const headers = { "content-type": "application/json" };
        const response = await ask(`api/agenda${query}`, { method: "POST", headers, body });
        return response.ok ? "done" : `${response.status} ${(await response.text()).trim()}`;
      },
    };
  }

  /** The salon's receptionist, as another process would run it. It shares only the store with the server. */
  async function receptionistOf(name) {
    const [agent] = readAgents([folders[name]], env);
    const runtime = await openRuntime(agent, store, systemClock, log, { env });
    await runtime.search.ready;
    /** Gives the reply to each turn. */
    async function phone(...turns) {
      let take = (_event) => {};
      const line = { kind: "text", listen: (listener) => (take = listener), hangUp: async () => {} };
      const call = answerCall(runtime, line, { line: "twilio", from: "+12025550177", to: agent.numbers[0] });
      let said = [];
      call.onTranscript(({ speaker, text }) => speaker === "agent" && said.push(text));
      await call.untilListening();
      const replies = [];
      for (const text of turns) {
        const turnId = call.context.turn.id;
        said = [];
        take({ type: "text", text });
        await call.untilListening(turnId);
        replies.push(said.join(" "));
      }
      take({ type: "closed" });
      await call.ended;
      return replies;
    }
    return closedAfterAll({ phone, close: runtime.close });
  }

  const textsTo = (phone) => telnyx.messages.requests.filter(({ to }) => to === phone).map(({ text }) => text);
  return { url: server.url, link: server.pageUrl, turno, telnyx, store, ownerOf, receptionistOf, textsTo };
}
