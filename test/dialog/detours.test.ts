import { expect, test } from "vitest";
import { chat } from "../stand-ins/virtual-call.ts";

const SHOP = `
flows:
  main: { steps: [{ ask: How can I help?, route: [repair, rent, order, hours], again: Anything else? }] }
  repair:
    examples: [I need a plumber]
    steps:
      - { ask: Which day?, expect: date, into: day }
      - { ask: Which address?, expect: address, into: address, confirm: true }
      - { ask: "To {{ address }} on {{ day }}. Right?", expect: yes_no, into: agreed }
  rent:
    examples: [I want to rent a van]
    steps: [{ ask: Which day will you come?, expect: date, into: day }]
  order:
    examples: [Where is my order]
    steps: [{ ask: Which number?, expect: digits, length: 3, into: order }, say: "Order {{ order }} is ready."]
  hours:
    examples: [What time do you close]
    steps: [say: We close at six.]`;

test("another flow answers a side question, though it names a day, and the first goes on", async () => {
  const call = await chat(SHOP);
  expect(await call.type("I need a plumber", "What time do you close on Friday?")).toBe("We close at six. Which day?");
});

test("a detour neither sees nor changes the first flow's slots", async () => {
  const call = await chat(SHOP);
  await call.type("I need a plumber", "Friday", "14 Elm Street", "yes");
  expect(await call.type("I also want to rent a van")).toBe("Which day will you come?");
  expect(await call.type("Thursday")).toBe("To 14 Elm Street on 2026-03-06. Right?");
});

test("a bare number after an answer about one order asks about another", async () => {
  const call = await chat(SHOP);
  expect(await call.type("Where is my order", "128", "And 182?")).toBe("Order 182 is ready. Anything else?");
});

test("an address is corrected at its own read-back, and at a later question", async () => {
  const call = await chat(SHOP);
  expect(await call.type("I need a plumber", "Friday", "14 Elm Street", "No, 40 Elm Street")).toMatch(
    /^I heard 40 Elm Street/,
  );
  expect(await call.type("Yes", "No, 40 Oak Street")).toMatch(/40 Oak Street/);
  expect(await call.type("No, that is not my street")).toBe("Which address?");
});
