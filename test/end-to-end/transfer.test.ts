import { beforeAll, expect, it } from "vitest";
import { writeAgent } from "../stand-ins/agents.ts";
import { GREETING, setUpShop, untilHeard } from "./tone-shop.ts";
import { eventually } from "./turno.ts";

const [FIRST, SECOND] = ["+12025550101", "+12025550102"];
const WHISPER = "A caller wants a teapot.";
const { twilio, turno, shop } = await setUpShop();
let url = "";

beforeAll(async () => {
  const service = { provider: "openai" };
  const agent = {
    name: "Shop",
    services: { stt: service, tts: service },
    settings: { noInputMs: 60_000, speechTimeoutMs: 60_000 },
    flows: { main: { steps: [{ say: GREETING }, { handoff: "transfer", to: [FIRST, SECOND], whisper: WHISPER }] } },
  };
  ({ url } = await turno.serve([writeAgent(JSON.stringify(agent), shop)]));
});

const reasonOf = async (from) =>
  turno.query("select reason from calls where id = ?", await turno.untilEnded(from))[0].reason;

it("rings out one number, reaches the other's voicemail, and offers the caller a message", async () => {
  const from = "+15550100181";
  const call = await twilio.dial(url, { from, callees: { [FIRST]: "no-answer", [SECOND]: {} } });
  await untilHeard(call, "other");
  expect(call.dialled).toMatchObject([
    { to: FIRST, state: "over", heard: [] },
    { to: SECOND, state: "over", heard: [{ text: WHISPER }, {}] },
  ]);
  call.hangUp();
  const id = await turno.untilEnded(from);
  expect((await turno.run(["calls", id])).stdout).toMatch(/nobody can take the call/);
  expect(await reasonOf(from)).toBe("caller-hung-up");
  expect(call.announcements).toEqual([]);
});

it("hands the call to the person who presses 1, and leaves the two to finish", async () => {
  const from = "+15550100182";
  const call = await twilio.dial(url, { from, callees: { [FIRST]: { presses: "1" } } });
  expect(await reasonOf(from)).toBe("transferred");
  await eventually(() => expect(call.dialled).toMatchObject([{ to: FIRST, callerId: from, state: "bridged" }]));
  expect(call.endedBy).toBeUndefined();
  call.dialled[0].hangUp();
  expect(await call.ended).toBe("twiml");
  expect(call.announcements).toEqual([]);
  expect(twilio.hangUps).not.toContain(call.sid);
});
