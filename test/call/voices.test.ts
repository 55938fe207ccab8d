import { expect, test } from "vitest";
import { BOOKING, CHAT } from "../stand-ins/agents.ts";
import { greeted } from "../stand-ins/virtual-call.ts";

const tools = { free: () => ({ value: { times: ["09:00", "11:00", "15:00"] } }) };
const TELEVISION = { faint: "and on Sunday the rain will reach the coast by three" };
const LONG_REPLY = "We do cleanings and fillings and crowns, and we also see children on most afternoons of the week.";

test("a television does not stop the agent, and the caller still does", async () => {
  const call = await greeted(CHAT, { model: () => `${LONG_REPLY} ${LONG_REPLY}` });
  await call.say("What do you do?");
  await call.untilHeard("We do cleanings and fillings and");
  await call.say(TELEVISION, 600);
  expect(call.clears).toEqual([]);
  await call.say("What about braces?", 600);
  expect(call.clears).toHaveLength(1);
});

test("a day that the television names is not the caller's answer", async () => {
  const call = await greeted(BOOKING, { tools });
  await call.ask("I need a table.");
  await call.say(300, TELEVISION, "Friday.", TELEVISION);
  await call.until(() => call.slots.day);
  expect(call.slots.day).toBe("2026-03-06");
});

test("a television that talks on does not hold up the reply", async () => {
  const call = await greeted(BOOKING, { tools });
  await call.ask("I need a table.");
  await call.say(300, TELEVISION, 100, "Friday.");
  const endedMs = call.nowMs;
  call.start(100, TELEVISION, TELEVISION, TELEVISION, TELEVISION);
  await call.untilHeard("I have");
  expect(call.nowMs - endedMs).toBeLessThan(2000);
});

test("a quiet caller is heard from the first word", async () => {
  const call = await greeted(BOOKING, { tools });
  expect(await call.ask({ faint: "I need a table." })).toBe("Which day would suit you?");
  expect(await call.ask({ faint: "Friday." })).toMatch(/Which one\?$/);
});

test("a caller who moves away from the phone is still heard", async () => {
  const call = await greeted(BOOKING, { tools });
  await call.ask("I need a table.");
  expect(await call.ask({ faint: "Friday." })).toMatch(/Which one\?$/);
});

test("a caller who was taken for a television is heard when asked again", async () => {
  const call = await greeted(BOOKING, { tools });
  await call.say("I need a table.");
  await call.untilHeard("Which day");
  await call.say({ faint: "let me see what my diary says about that" });
  await call.reply();
  expect(await call.ask({ faint: "Friday." })).toMatch(/Which day would suit you\?$/);
  expect(await call.ask({ faint: "Friday." })).toMatch(/Which one\?$/);
});
