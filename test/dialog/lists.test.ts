import { describe, expect, test } from "vitest";
import { packageFile } from "../../src/package-file.ts";
import { agentIn } from "../stand-ins/agents.ts";
import { chat } from "../stand-ins/virtual-call.ts";

const agent = agentIn(packageFile("flows/take-away"));
const linesOf = (call) => call.slots.items.map(({ text }) => text);

describe("a list", () => {
  test("takes several lines with their fields in one turn, and reaches the tool as JSON with its total", async () => {
    const call = await chat(agent);
    await call.type("two large pepperonis, no mushrooms on one, and three Cokes", "That's all");
    expect(await call.type("Ann Lee")).toMatch(/It comes to \$41\.50\. Shall I send it to the kitchen\?$/);
    await call.type("Yes");
    expect(call.toolCalls[0].args).toMatchObject({
      total: 41.5,
      items: [
        { item: "pepperoni", quantity: 1, size: "large", without: [] },
        { item: "pepperoni", quantity: 1, size: "large", without: ["mushrooms"] },
        { item: "coke", quantity: 3, price: 7.5 },
      ],
    });
  });

  test("asks for a field that a line lacks", async () => {
    const call = await chat(agent);
    expect(await call.type("A margherita and a salad")).toMatch(/What size for the margherita\?/);
    await call.type("Medium");
    expect(call.slots.items[0]).toMatchObject({ size: "medium", price: 12 });
  });

  test("'hold the mushrooms' takes them off", async () => {
    const call = await chat(agent);
    await call.type("A large veggie", "hold the mushrooms");
    expect(call.slots.items).toMatchObject([{ toppings: [], without: ["mushrooms"] }]);
  });

  test.each([
    ["Add a garlic bread", ["a large veggie pizza", "two Cokes", "a garlic bread"]],
    ["Take off the Cokes", ["a large veggie pizza"]],
    ["Make it three Cokes", ["a large veggie pizza", "three Cokes"]],
    ["Make the veggie a small", ["a small veggie pizza", "two Cokes"]],
  ])("at the read-back, %j changes it and sends nothing", async (text, lines) => {
    const call = await chat(agent);
    await call.type("A large veggie and two Cokes", "That's all", "Ann Lee");
    expect(await call.type(text)).toMatch(/Shall I send it to the kitchen\?$/);
    expect(linesOf(call).map((line) => line.replace(/^one /, "a "))).toEqual(lines);
    expect(call.writes).toEqual([]);
  });

  test("an item that is not on the menu is named, and the rest is kept", async () => {
    const call = await chat(agent);
    expect(await call.type("I'd like to place an order", "Two Cokes and a lobster")).toMatch(/lobster/);
    expect(linesOf(call)).toEqual(["two Cokes"]);
  });

  test("a question about an item orders nothing", async () => {
    const call = await chat(agent);
    await call.type("Two Cokes", "How much is a large pepperoni?");
    expect(linesOf(call)).toEqual(["two Cokes"]);
  });

  test.each(["That's it", "Fine, I'll come and get it. That's all", "That's all, how long will it be?"])(
    "%j closes it",
    async (text) => {
      const call = await chat(agent);
      expect(await call.type("A small pepperoni", text)).toMatch(/What name is it for\?$/);
    },
  );

  test("several kinds answer 'which one?', and keep what was said of them", async () => {
    const call = await chat(agent);
    await call.type("Two large pizzas", "One margherita and one veggie");
    expect(linesOf(call)).toEqual(["one large margherita pizza", "one large veggie pizza"]);
  });

  test("'what have you got?' is told the options", async () => {
    const call = await chat(agent, { meaning: () => ({ intents: { book: 0.9 } }) });
    expect(await call.type("I'd like to place an order", "What have you got?")).toMatch(
      /^You can have margherita pizza, .* What would you like\?$/,
    );
  });

  test("a caller who said no can still have it sent as it is", async () => {
    const call = await chat(agent);
    await call.type("Two Cokes", "That's all", "Ann Lee", "No", "Leave it as it is", "Yes");
    expect(call.toolCalls).toMatchObject([{ args: { total: 5 } }]);
  });

  test("a flow can ask about each line", async () => {
    const call = await chat(`
flows:
  main:
    steps:
      - { ask: Which drinks?, into: drinks, many: true, options: [tea, coffee] }
      - each: drinks
        as: drink
        do: [{ ask: "Sugar in the {{ drink.item }}?", expect: yes_no, into: sugar }, { say: "{{ drink.item }}, {{ sugar }}." }]
      - { ask: Your name?, into: name }`);
    expect(await call.type("a tea and a coffee", "That's all", "Yes")).toBe("tea, true. Sugar in the coffee?");
    expect(await call.type("No")).toBe("coffee, false. Your name?");
  });

  test("a flow can go through it line by line", async () => {
    const call = await chat(`
flows:
  main:
    steps:
      - { ask: Which fruit?, into: fruit, many: true, options: [apple, pear] }
      - { each: fruit, as: line, do: [{ say: "{{ line.item }} times {{ line.quantity }}." }] }
      - { ask: Your name?, into: name }`);
    expect(await call.type("two apples and a pear", "That's all")).toBe("apple times 2. pear times 1. Your name?");
  });
});
