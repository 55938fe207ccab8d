import { once } from "node:events";
import { mkdirSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { expect, it } from "vitest";
import { writeAgent } from "../stand-ins/agents.ts";
import { setUpShop, untilHeard } from "./tone-shop.ts";
import { closedAfterAll, eventually } from "./turno.ts";

const service = { provider: "openai" };

/** The business's own system. It books at once, and answers only if it `answers`. */
async function startDiary(answers) {
  const [bookings, notices] = [[], []];
  const server = createServer((request, response) => {
    (request.url === "/book" ? bookings : notices).push(request.headers);
    if (answers || request.url !== "/book") response.writeHead(200, { "content-type": "application/json" }).end("{}");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  closedAfterAll({ close: () => server.close().closeAllConnections() });
  return { url: `http://127.0.0.1:${server.address().port}`, bookings, notices };
}

const agentFor = (url) => ({
  name: "Shop",
  services: { stt: service, tts: service },
  settings: { noInputMs: 60_000, speechTimeoutMs: 60_000, toolTimeoutMs: 60_000 },
  notify: [{ webhook: `${url}/owner`, secret: `whsec_${btoa("0123456789abcdef01234567")}` }],
  tools: {
    book: { effect: "write", parameters: { day: { type: "string" } }, http: { method: "POST", url: `${url}/book` } },
  },
  flows: {
    main: {
      steps: [
        { ask: "What is your number?", expect: "phone", into: "phone" },
        { call: "book", with: { day: "2099-03-02" }, confirm: "Shall I book the teapots?" },
        { ask: "Done, how can I help you now?", into: "more" },
      ],
    },
  },
});

it.concurrent.each([
  ["before the booking is answered", false, "unknown", 'It is unknown whether book {"day":"2099-03-02"} went through.'],
  ["just after it", true, "done", 'book {"day":"2099-03-02"} went through, but the caller may not have heard so.'],
])("kill -9 %s leaves one booking and, after a restart, a callback", async (_, answers, status, account) => {
  const { twilio, turno } = await setUpShop();
  const diary = await startDiary(answers);
  const folder = join(turno.folder, "agent");
  mkdirSync(folder);
  writeAgent(JSON.stringify(agentFor(diary.url)), folder);
  const server = await turno.serve([folder]);
  const call = await twilio.dial(server.url);
  await untilHeard(call, "other");
  call.press("2025550142#");
  await untilHeard(call, "answer");
  call.press("1");
  await eventually(() => expect(diary.bookings).toHaveLength(1));
  if (answers) await eventually(() => expect(turno.query("select id from inbox")).toHaveLength(1));
  server.child.kill("SIGKILL");
  await server.exited;

  await turno.serve([folder], { PORT: new URL(server.url).port });
  await turno.untilEnded(call.form.From);
  const [stored] = await turno.json("calls");
  expect(stored).toMatchObject({ reason: "server-fault", slots: { phone: "+12025550142" } });
  expect(stored.transcript[0].text).toBe("What is your number?");
  expect(turno.query("select result from writes").map(({ result }) => JSON.parse(result).status)).toEqual([status]);
  const callbacks = (await turno.json("inbox")).filter(({ kind }) => kind === "callback");
  expect(callbacks).toMatchObject([{ phone: "+12025550142", text: `The server died during the call. ${account}` }]);
  await eventually(() => expect(diary.notices).toHaveLength(1));
  expect(diary.bookings).toHaveLength(1);
});
