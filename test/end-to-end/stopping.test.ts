import { expect, it } from "vitest";
import { ask, phone, sentencesIn, setUpShop, spoken } from "./tone-shop.ts";
import { eventually } from "./turno.ts";

it.concurrent("F52: on SIGTERM refuses new calls, lets the live one finish, stores it and exits 0", async () => {
  const { twilio, turno, shop } = await setUpShop();
  const server = await turno.serve([shop], { TURNO_DRAIN_MS: "600000" });
  const call = await phone(twilio, server.url);
  const ringing = twilio.incoming(server.url);
  const twiml = await ringing.ring();

  server.child.kill("SIGTERM");
  await eventually(async () => expect((await fetch(`${server.url}/healthz`)).status).toBe(503));
  await expect(twilio.dial(server.url)).rejects.toThrow("503");
  await ringing.connect(twiml);
  await ringing.ended;
  expect(ringing.announcements).toEqual([expect.stringContaining("Please call again")]);

  await ask(call, "question", "answer");
  await call.say(spoken("goodbye"));
  expect(await call.ended).toBe("rest");
  expect(await server.exited).toBe(0);
  const calls = await turno.json("calls");
  expect(calls).toMatchObject([{ reason: "completed" }]);
  expect(calls[0].transcript.at(-1).text).toContain("Goodbye.");
  expect(turno.query("select id from inbox")).toEqual([]);
});

it.concurrent("on SIGINT apologises to a caller who outlasts the deadline, and leaves a callback", async () => {
  const { twilio, turno, shop } = await setUpShop();
  const server = await turno.serve([shop], { TURNO_DRAIN_MS: "100" });
  const call = await phone(twilio, server.url);

  server.child.kill("SIGINT");
  expect(await call.ended).toBe("rest");
  expect(sentencesIn(call.heard())).toEqual(["greeting", "last apology"]);
  expect(await server.exited).toBe(0);
  expect(turno.query("select reason from calls")).toEqual([{ reason: "shutdown" }]);
  expect(await turno.json("inbox")).toMatchObject([{ kind: "callback", phone: call.form.From }]);
});

it.concurrent("says what is wrong with its settings before it loads any service", async () => {
  const { openai, turno, shop } = await setUpShop();
  const server = turno.start(["serve", shop], { PORT: "eighty" });
  expect(await server.exited).toBe(1);
  expect(server.stderr).toContain('PORT must be a whole number from 0 to 65535, not "eighty".');
  expect(openai.requests.length).toBe(0);
});
