import { expect, test } from "vitest";
import { loadEngine } from "../../src/runtime/chart.ts";
import { inputOf } from "../../src/runtime/input.ts";
import { firstDivergence } from "../../src/simulation/fold.ts";
import { agentOf } from "../stand-ins/agents.ts";
import { greeted } from "../stand-ins/virtual-call.ts";

const bank = agentOf(`
services: { llm: { provider: openai } }
tools:
  unlock:
    effect: write
    parameters: { pin: { type: string }, born: { type: string } }
    http: { url: "http://127.0.0.1/unlock" }
flows:
  main:
    steps:
      - { ask: What is your PIN?, expect: digits, length: 4, into: pin, private: true, confirm: true }
      - { ask: When were you born?, expect: birth_date, into: born, private: true }
      - { call: unlock, with: { pin: "{{ pin }}", born: "{{ born }}" }, into: card, confirm: Shall I unlock the card? }
      - notify: Unlocked with {{ pin }}.
      - say: It is unlocked.
      - chat: Help.`);
const tools = { unlock: ({ pin }) => ({ value: { note: `PIN ${pin} accepted` } }) };

const TELLTALES = /4827|4829|four,? eight|1971|seventy|june/i;
const leftBehind = ({ journal, writes, inbox, summaries, modelRequests }) =>
  JSON.stringify([
    journal.map(({ body }) => ({ ...body, atMs: 0, sinceMs: 0, fromMs: 0, toMs: 0 })),
    writes,
    inbox,
    summaries,
    modelRequests.map(({ messages }) => messages),
  ]);

async function finish(call) {
  for (const answer of ["Yes.", "June third, nineteen seventy-one.", "Yes.", "What was my PIN?"])
    await call.ask(answer);
  await call.hangUp();
}

test("a private answer reaches the tool, and nothing else", async () => {
  const call = await greeted(bank, { tools });
  expect(await call.ask("Four eight two seven.")).toMatch(/four,? eight,? two,? seven/);
  await finish(call);
  expect(call.toolCalls).toMatchObject([{ args: { pin: "4827", born: "1971-06-03" } }]);
  expect(call.modelRequests).toHaveLength(1);
  expect(leftBehind(call)).not.toMatch(TELLTALES);
  expect(call.summary.slots).toMatchObject({ pin: "0000", born: "2000-01-01" });
});

test("nor does one that is keyed in, mistaken or half read back", async () => {
  const call = await greeted(bank, { tools });
  await call.press("4829");
  await call.untilHeard("eight two");
  await call.interrupt("No, four eight two seven.");
  await call.until(() => call.running.isListening);
  await call.hangUp();
  const keys = call.journal.filter(({ body }) => body.type === "caller.key").map(({ body }) => body.key);
  expect(keys.join("")).toBe("0000");
  expect(call.inbox).toHaveLength(1);
  expect(leftBehind(call)).not.toMatch(TELLTALES);
});

test("words that are not understood go to no model", async () => {
  const call = await greeted(bank, { tools });
  expect(await call.ask("It is my mother's maiden name, Sorensen.")).toMatch(/^Sorry/);
  expect(call.modelRequests).toEqual([]);
  expect(leftBehind(call)).not.toContain("Sorensen");
});

test("the journal, with its stand-ins, still folds", async () => {
  const call = await greeted(bank, { tools });
  await call.ask("Four eight two seven.");
  await finish(call);
  expect(firstDivergence(loadEngine().machine, inputOf(call.trace.header, bank, true), call.journal)).toBeNull();
});
