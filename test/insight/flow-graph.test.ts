import { expect, it } from "vitest";
import { flowGraphs } from "../../src/insight/flow-graph.ts";
import { chat } from "../stand-ins/virtual-call.ts";

const DRINKS = `
flows:
  main:
    steps:
      - { ask: What would you like?, into: drinks, many: true, options: [tea, coffee] }
      - each: drinks
        as: drink
        do: [{ say: "One {{ drink.item }}." }]
      - end: ordered
`;

it("draws a list as one question and an `each` as a loop, and counts a call once however often it goes round", async () => {
  const call = await chat(DRINKS);
  await call.type("a tea", "a coffee", "that's all");
  const { script } = call.running.context;
  const notes = call.journal.filter(({ kind }) => kind === "note").map(({ body }) => body);
  const [{ nodes, edges }] = flowGraphs(script, [], [{ ...call.summary, line: "chat", script, notes }]).flows;
  const labelOf = (wanted) => nodes.find(({ id }) => id === wanted).label;
  expect(edges.map(({ from, to, labels, calls }) => [labelOf(from), ...labels, labelOf(to), calls])).toEqual([
    ["start", "ask drinks (many)", 1],
    ["ask drinks (many)", "each drink", 1],
    ["each drink", "no more", "end ordered", 1],
    ["each drink", "do", "say", 1],
    ["say", "each drink", 1],
    ["end ordered", "end", 1],
  ]);
});
