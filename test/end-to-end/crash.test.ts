import { once } from "node:events";
import { mkdirSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { expect, it } from "vitest";
import { writeAgent } from "../stand-ins/agents.ts";
import { setUpShop, untilHeard } from "./tone-shop.ts";
import { closedAfterAll, eventually } from "./turno.ts";

const service = { provider: "openai" };

/** The business's own system. It makes each booking at once, but never answers the second. */
async function startDiary() {
  const [bookings, notices] = [[], []];
  const server = createServer((request, response) => {
    (request.url === "/book" ? bookings : notices).push(request.headers);
    if (bookings.length < 2 || request.url !== "/book")
      response.writeHead(200, { "content-type": "application/json" }).end("{}");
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

it("kill -9 in mid-booking leaves one booking and, after a restart, a callback", { timeout: 180_000 }, async () => {
  const { twilio, turno } = await setUpShop();
  const diary = await startDiary();
  const folder = join(turno.folder, "agent");
  mkdirSync(folder);
  writeAgent(JSON.stringify(agentFor(diary.url)), folder);
  const server = await turno.serve([folder]);
  for (const [index, number] of ["2025550141", "2025550142"].entries()) {
    const call = await twilio.dial(server.url);
    await untilHeard(call, "other");
    call.press(`${number}#`);
    await untilHeard(call, "answer");
    call.press("1");
    await eventually(() => expect(diary.bookings).toHaveLength(index + 1));
  }
  await eventually(() => expect(turno.query("select kind from inbox")).toEqual([{ kind: "booking" }]));
  server.child.kill("SIGKILL");
  await server.exited;

  await turno.serve([folder], { PORT: new URL(server.url).port });
  const stored = (sql) => turno.query(sql).map(({ json }) => JSON.parse(json));
  const ended = () => stored("select details json from calls where reason = 'server-fault' order by started_at");
  await eventually(() => expect(ended()).toHaveLength(2));
  expect(ended()[1].transcript.map(({ text }) => text)).toEqual(
    expect.arrayContaining(["What is your number?", "Shall I book the teapots?"]),
  );
  expect(stored("select result json from writes order by json")).toMatchObject([
    { status: "done" },
    { status: "unknown" },
  ]);
  const [died, write] = ["The server died during the call.", 'book {"day":"2099-03-02"}'];
  expect(stored("select details json from inbox where kind = 'callback' order by details ->> 'phone'")).toMatchObject([
    { phone: "+12025550141", text: `${died} ${write} went through, but the caller may not have heard so.` },
    { phone: "+12025550142", text: `${died} It is unknown whether ${write} went through.` },
  ]);
  await eventually(() => expect(diary.notices).toHaveLength(2));
  expect(diary.bookings).toHaveLength(2);
});
