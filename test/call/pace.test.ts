import { expect, test } from "vitest";
import { BOOKING } from "../stand-ins/agents.ts";
import { greeted } from "../stand-ins/virtual-call.ts";

const tools = { free: () => ({ value: { times: ["09:00", "11:00", "15:00"] } }) };

async function askedForDay() {
  const call = await greeted(BOOKING, { tools });
  await call.ask("I need a table.");
  return call;
}

async function cutOff() {
  const call = await askedForDay();
  await call.say(200, "Friday.", 700);
  await call.interrupt("the thirteenth.");
  return call;
}

test("a caller who has been cut off once is not cut off by the same pause again", async () => {
  const call = await cutOff();
  expect(call.slots.day).toBe("2026-03-13");
  await call.ask("Nine.", 700, "No, eleven.");
  expect(call.slots.time).toBe("11:00");
  expect(call.clears).toHaveLength(1);
});

test("the longer wait lasts for the rest of the call, and is no longer than that pause needed", async () => {
  const [brisk, slow] = [await askedForDay(), await cutOff()];
  await brisk.ask("Friday.");
  for (const answer of ["Nine.", "Ann Lee.", "Yes."]) {
    await brisk.ask(answer);
    await slow.ask(answer);
    expect(slow.replyDelayMs - brisk.replyDelayMs).toBeGreaterThan(300);
    expect(slow.replyDelayMs - brisk.replyDelayMs).toBeLessThan(800);
  }
});

test("a caller who interrupts in the middle of a reply was not cut off", async () => {
  const call = await askedForDay();
  await call.say(200, "Friday.");
  await call.untilHeard("I have nine a.m., eleven");
  await call.interrupt("Nine.");
  await call.ask("Ann Lee.");
  await call.ask("No.");
  expect(call.replyDelayMs).toBeLessThan(500);
});

test("a caller who was cut off in a message loses none of it", async () => {
  const call = await greeted(BOOKING, { tools });
  for (const answer of ["I want to leave a message.", "Ann Lee.", "Yes."]) await call.ask(answer);
  await call.say(200, "Happy birthday.", 1200);
  expect(await call.interrupt("Dear Anna.")).toMatch(/pass your message on/);
  expect(call.inbox.at(-1)).toMatchObject({ kind: "message", text: expect.stringMatching(/birthday.* Dear Anna/) });
});

test("words later in the reply are no part of the message", async () => {
  const call = await greeted(BOOKING, { tools });
  for (const answer of ["I want to leave a message.", "Ann Lee.", "Yes."]) await call.ask(answer);
  await call.say(200, "Happy birthday.");
  await call.untilHeard("I'll pass your");
  expect(await call.interrupt("I need a table.")).toBe("Which day would suit you?");
  expect(call.inbox).toHaveLength(1);
});
