import { expect, test } from "vitest";
import { chat, greeted } from "../stand-ins/virtual-call.ts";

const [FIRST, SECOND] = ["+12025550101", "+12025550102"];
const onCall = (more = "") => `
flows:
  main:
    steps:
      - { ask: What is your name?, expect: name, into: name }
      - say: I am putting you through to the plumber on call.
      - handoff: transfer
        to: ["${FIRST}", "(202) 555-0102"]
        ringMs: 15000
        whisper: A leak for {{ name }}.
        ${more}`;

test("F47: numbers ring in order once the announcement has played, until one takes the call", async () => {
  const call = await greeted(onCall(), { takesTransfer: (to) => to === SECOND });
  expect(await call.ask("Ann Lee.")).toBe("I am putting you through to the plumber on call.");
  const whisper = { text: "A leak for Ann Lee.", language: "en" };
  expect(call.transfers).toMatchObject([
    { to: FIRST, ringMs: 15000, whisper },
    { to: SECOND, wasTaken: true },
  ]);
  expect(call.transfers[0].fromMs).toBeGreaterThanOrEqual(call.ear.at(-1).toMs);
  expect(call.summary).toMatchObject({ reason: "transferred", outcome: "transferred" });
  expect(call.inbox).toEqual([]);
});

test("F46: when nobody takes it, the caller is back and can leave a message", async () => {
  const call = await greeted(onCall());
  expect(await call.ask("Ann Lee.")).toMatch(
    /nobody can take the call right now\. Would you like to leave a message\?$/,
  );
  for (const answer of ["Yes.", "Yes.", "The kitchen is flooding."]) await call.ask(answer);
  expect(call.inbox).toMatchObject([{ kind: "message", name: "Ann Lee", text: "The kitchen is flooding." }]);
});

test("the step's own `failed` takes the place of that offer", async () => {
  const call = await greeted(onCall("failed: [notify: Nobody answered., say: We will ring you.]"));
  expect(await call.ask("Ann Lee.")).toContain("We will ring you.");
  expect(call.inbox).toMatchObject([{ kind: "lead", text: "Nobody answered.", phone: "+12025550199" }]);
});

test("a caller who hangs up while it rings is called back", async () => {
  const call = await greeted(onCall());
  await call.say("Ann Lee.");
  await call.until(() => call.transfers.length);
  await call.hangUp();
  expect(call.inbox).toMatchObject([{ kind: "callback", name: "Ann Lee" }]);
  expect(call.clock.pending).toBe(0);
});

test("nothing rings while the caller talks over the announcement", async () => {
  const call = await greeted(onCall(), { takesTransfer: () => true });
  await call.say("Ann Lee.");
  await call.untilHeard("putting you through to");
  await call.say("Tell him to come round to the back of the house please.");
  expect(call.transfers).toEqual([]);
  await call.until(() => call.summary);
  expect(call.summary.reason).toBe("transferred");
});

test("a line that cannot transfer goes straight to the offer of a message", async () => {
  const call = await chat(onCall());
  expect(await call.type("Ann Lee")).toMatch(/Would you like to leave a message\?$/);
});
