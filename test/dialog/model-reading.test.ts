// A model reads what code cannot, and only ever proposes.
import { describe, expect, test } from "vitest";
import { salon } from "../stand-ins/salon.ts";

const LLM = "services: { llm: { provider: openai } }";
const MISS = "Sorry, I'm not sure I follow. Which day?";

/** A model that gives these commands for the whole of the caller's last turn. */
const reading =
  (commands, say = "") =>
  ({ messages }) =>
    JSON.stringify({ commands: commands.map((each) => ({ words: messages.at(-1).content, ...each })), say });
const saying = (say) => reading([{ type: "ask" }], say);
const withModel = (model, settings = "") => salon({ model }, `${settings}\n${LLM}`);

async function atDay(model) {
  const call = await withModel(model);
  await call.type("Book a haircut with Maria");
  return call;
}

async function atReadBack(model) {
  const call = await atDay(model);
  await call.type("Friday", "ten", "Ann Lee");
  return call;
}

describe("the request", () => {
  test("is never made for a turn that code explains", async () => {
    const call = await atReadBack(reading([]));
    await call.type("Yes please");
    expect(call.writes).not.toEqual([]);
    expect(call.modelRequests).toEqual([]);
  });

  test("is one, with a schema, the persona and the passages", async () => {
    const call = await withModel(saying("Sadly you have to pay for parking."), "persona: Warm and brief.");
    expect(await call.type("Where do I park?")).toBe("Sadly you have to pay for parking. Anything else?");
    expect(call.modelRequests).toMatchObject([{ tools: [], schema: { type: "object" } }]);
    expect(call.modelRequests[0].messages[0].content).toMatch(/Warm and brief.*Parking is not free/s);
  });

  test("is made even when a keyword matches", async () => {
    const call = await withModel(reading([{ type: "start", flow: "newsletter" }]));
    expect(await call.type("I read your book of styles and want those monthly mails")).toBe("What's your e-mail?");
  });
});

describe("its commands", () => {
  test("can correct an earlier answer in mid-flow", async () => {
    const call = await atDay(reading([{ type: "set", slot: "stylist", value: "jake" }]));
    expect(await call.type("I'd sooner have the young fellow")).toMatch(/Jake.*\?$/);
    await call.type("Yes");
    expect(call.slots.stylist).toBe("jake");
  });

  test("are read back where the caller's own words do not give the value", async () => {
    const call = await atDay(reading([{ type: "set", slot: "day", value: "2026-03-17" }]));
    expect(await call.type("Saint Patrick's")).toMatch(/Tuesday, March seventeenth.*\?$/);
    expect(call.slots.day).toBeUndefined();
    await call.type("Yes");
    expect(call.slots.day).toBe("2026-03-17");
  });

  test("go through the flow's validation", async () => {
    const call = await atDay(reading([{ type: "set", slot: "day", value: "2026-01-01" }]));
    expect(await call.type("the usual", "Yes")).toMatch(/^That day has passed/);
  });

  test("take the place of a flow that code started on part of the words", async () => {
    const call = await withModel(reading([{ type: "start", flow: "cancel" }]));
    expect(await call.type("I need an appointment. Like a hole in the head, so strike mine")).toBe(
      "Shall I cancel your visit?",
    );
    expect(await call.type("Yes")).toBe("It's cancelled. Anything else?");
  });

  test("fill a flow that only code started", async () => {
    const call = await withModel(reading([{ type: "set", slot: "day", value: "2026-03-17" }]));
    expect(await call.type("Book a haircut with Maria. Saint Patrick's suits")).toMatch(/March seventeenth.*\?$/);
  });

  test("cannot invent a name", async () => {
    const call = await atDay(reading([{ type: "set", slot: "name", value: "John Smith" }]));
    await call.type("you know who I am");
    expect(call.slots.name).toBeUndefined();
  });

  test("cannot start a flow that the router does not list", async () => {
    const call = await withModel(reading([{ type: "start", flow: "reminder" }]));
    expect(await call.type("purple tyres")).not.toContain("Can you still come?");
  });

  test.each(["Does the pope wear a hat?", "Yes, if it is cheap", "purple", "Yes, wee purple monkey"])(
    "cannot consent for %j",
    async (text) => {
      const call = await atReadBack(reading([{ type: "yes" }]));
      await call.type(text);
      expect(call.modelRequests).toHaveLength(1);
      expect(call.writes).toEqual([]);
    },
  );
});

describe("code's reading stands in for", () => {
  test.each([
    ["a value of the wrong kind", reading([{ type: "set", slot: "day", value: { a: 1 } }])],
    [
      "words that were never said",
      () => '{"commands":[{"type":"set","slot":"day","value":"2026-03-06","words":"Friday"}]}',
    ],
    ["broken JSON", () => '{"commands": [{'],
    ["prose", () => "Friday it is!"],
    ["a tool call", () => [{ tool: "book" }]],
    ["a failure", () => new Error("500")],
    ["a reply that never ends", () => ["{", 600_000]],
    ["a reply that rambles", () => "and so on ".repeat(500)],
  ])("%s", async (_, model) => {
    const call = await atDay(model);
    expect(await call.type("Saint Patrick's")).toContain(MISS);
    await call.type("Friday, since my sister is in town");
    expect(call.slots.day).toBe("2026-03-06");
  });
});

describe("its sentence", () => {
  test.each([
    "Parking is free.",
    "There is no charge for parking.",
    "Parking costs 5 dollars.",
    "The kitchen serves lobster until midnight.",
    "I've reserved parking for you.",
  ])("gives way to the passage: %s", async (say) => {
    const call = await withModel(saying(say));
    expect(await call.type("Where do I park?")).toBe("Parking is not free. Anything else?");
  });

  test("may come from the agent's data, and from nothing else", async () => {
    const replies = ["Yes, your dog is welcome here.", "A crown costs 1000 euros."];
    const call = await withModel((request) => saying(replies.shift())(request), "data: { pets: Dogs are welcome. }");
    expect(await call.type("Can I bring my dog?")).toBe("Yes, your dog is welcome here. Anything else?");
    expect(await call.type("How much is a crown?")).toMatch(/^I'm sorry, I don't have that information/);
  });

  test("may be small talk", async () => {
    const call = await atDay(reading([{ type: "small-talk" }], "Congratulations to her!"));
    expect(await call.type("My sister is getting married, you see")).toBe("Congratulations to her! Which day?");
  });

  test("never denies being a machine", async () => {
    const call = await atDay(reading([{ type: "robot" }], "No, I'm Sally."));
    expect(await call.type("You sound like some sort of AI to me")).toMatch(/^Yes, .*automated/);
  });

  test.each([
    ["in words", "I'm afraid parking isn't free."],
    ["in fenced JSON", '```json\n{"commands": [], "say": "I\'m afraid parking isn\'t free."}\n```'],
  ])("is used from an adapter that knows no schema, and replies %s", async (_, reply) => {
    const call = await withModel(() => reply);
    expect(await call.type("Where do I park?")).toBe("I'm afraid parking isn't free. Anything else?");
  });
});
