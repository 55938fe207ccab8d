import { describe, expect, test } from "vitest";
import { BOOKING } from "../stand-ins/agents.ts";
import { chat, greeted } from "../stand-ins/virtual-call.ts";

const tools = { free: () => ({ value: { times: ["09:00", "11:00"] } }) };
const FACTS = [
  [/park/i, "Parking is free behind the building."],
  [/close/i, "We close at 14:00 on Saturdays."],
  [/corkage/i, "Corkage is {{ 7 | times: 7 }} dollars."],
];

function knowledge(question) {
  const answer = FACTS.find(([pattern]) => pattern.test(question))?.[1] ?? null;
  return { answer, passages: answer ? [{ text: answer, source: "faq.md" }] : [] };
}

describe("with knowledge and no model", () => {
  const booking = () => chat(BOOKING, { tools, knowledge });

  test("a question at the router is answered", async () => {
    const call = await booking();
    expect(await call.type("Where can I park?")).toBe("Parking is free behind the building. Anything else?");
  });

  test("side questions are answered, cost no try, and lead back to the question", async () => {
    const call = await booking();
    await call.type("I need a table");
    for (let i = 0; i < 4; i++)
      expect(await call.type("is there parking")).toBe(
        "Parking is free behind the building. Which day would suit you?",
      );
    await call.type("Friday", "nine", "Ann Lee");
    expect(await call.type("Wait, can I park there?")).toMatch(/^Parking is free .* Shall I book it\?$/);
    expect(await call.type("Yes")).toContain("Your table is booked.");
  });

  test("a day that a question names is neither an answer nor a correction", async () => {
    const call = await booking();
    expect(await call.type("I need a table", "What time do you close on Saturday?")).toMatch(/^We close .* Which day/);
    await call.type("Friday", "What time do you close on Saturday?");
    expect(call.slots.day).toBe("2026-03-06");
  });

  test.each(["What about Friday?", "Can I come on Friday?", "What do you have on Friday?"])(
    "%s is an answer",
    async (text) => {
      const call = await booking();
      await call.type("I need a table", text);
      expect(call.slots.day).toBe("2026-03-06");
    },
  );

  test("what the files do not hold is admitted, a message is offered, and the booking goes on", async () => {
    const call = await booking();
    expect(await call.type("I need a table", "Do you allow dogs?")).toBe(
      "I am sorry, I do not have that information. Would you like to leave a message?",
    );
    expect(await call.type("Yes", "Ann Lee", "Yes", "Can my dog come?")).toMatch(/Which day would suit you\?$/);
    expect(call.inbox).toMatchObject([{ kind: "message", text: "Can my dog come?" }]);
  });

  test("words that ask nothing still climb the ladder", async () => {
    const call = await booking();
    expect(await call.type("purple monkey dishwasher")).toMatch(/^Sorry, I did not catch that/);
  });

  test("a passage is text, never a template", async () => {
    const call = await booking();
    expect(await call.type("What is the corkage?")).not.toContain("49");
  });

  test("the answer can be cut off, and the caller goes on", async () => {
    const call = await greeted(BOOKING, { tools, knowledge });
    await call.ask("I need a table.");
    await call.say("Where can I park?");
    await call.untilHeard("Parking is free");
    await call.interrupt("Never mind that, thanks a lot.");
    expect(call.errors).toEqual([]);
    expect(call.heard()).not.toContain("building");
  });
});

describe("with a model", () => {
  const WITH_MODEL = `services: { llm: { provider: openai } }${BOOKING}`;
  const proposing = (answer) => () => [{ tool: "give_answer", args: { answer } }];

  test("words that code can place never reach it", async () => {
    const call = await chat(WITH_MODEL, { tools });
    await call.type("I need a table", "Friday", "nine", "Ann Lee", "Yes");
    expect(call.modelRequests).toEqual([]);
  });

  test("what it proposes is read back", async () => {
    const call = await chat(WITH_MODEL, { tools, model: proposing("2026-03-17") });
    expect(await call.type("I need a table", "Saint Patrick's")).toMatch(/^I heard Tuesday, March seventeenth/);
    expect(call.slots.day).toBeUndefined();
    await call.type("Yes");
    expect(call.slots.day).toBe("2026-03-17");
  });

  test("and goes through the same validation", async () => {
    const call = await chat(WITH_MODEL, { tools, model: proposing("2026-01-01") });
    expect(await call.type("I need a table", "the usual", "Yes")).toMatch(/^That day has passed/);
  });

  test.each([
    proposing("banana"),
    proposing({ a: 1 }),
    () => [{ tool: "give_answer", args: "{" }],
    () => [{ tool: "book" }],
    () => "Friday it is!",
  ])("nonsense from it is a miss", async (model) => {
    const call = await chat(WITH_MODEL, { tools, model });
    expect(await call.type("I need a table", "Saint Patrick's")).toBe(
      "Sorry, I did not catch that. Which day would suit you?",
    );
  });

  test("it cannot consent to a write", async () => {
    const call = await chat(WITH_MODEL, { tools, model: proposing("yes") });
    await call.type("I need a table", "Friday", "nine", "Ann Lee", "Does the pope wear a hat?");
    expect(call.modelRequests).toHaveLength(1);
    expect(call.writes).toEqual([]);
  });

  test("it words an answer from the passages", async () => {
    const call = await chat(WITH_MODEL, { knowledge, model: () => "On Saturdays we close at 2." });
    expect(await call.type("When do you close?")).toBe("On Saturdays we close at 2. Anything else?");
    expect(call.modelRequests[0].messages[0].content).toContain("We close at 14:00");
  });

  test.each(["We close at 11 on Saturdays.", "The kitchen serves lobster until midnight."])(
    "the passage is said in place of: %s",
    async (invented) => {
      const call = await chat(WITH_MODEL, { knowledge, model: () => invented });
      expect(await call.type("When do you close?")).toBe("We close at 14:00 on Saturdays. Anything else?");
    },
  );

  test("with no knowledge it answers from the agent's data, and from nothing else", async () => {
    const agent = `data: { parking: Free behind the building. }\n${WITH_MODEL}`;
    const replies = ["Parking is free behind the building.", "A crown costs 1000 euros."];
    const call = await chat(agent, { model: () => replies.shift() });
    expect(await call.type("Where can I park?")).toBe("Parking is free behind the building. Anything else?");
    expect(await call.type("How much is a crown?")).toMatch(/^I am sorry, I do not have that information/);
  });

  test("one that rambles is cut off", async () => {
    const call = await chat(WITH_MODEL, {
      model: () => ["Films are good. Films are long. Films are loud. And", 5000, " so on."],
    });
    expect(await call.type("How much is a crown?")).toMatch(/^I am sorry, I do not have that information/);
    expect(call.modelRequests).toMatchObject([{ wasAborted: true }]);
  });

  test("with no passage it is not believed", async () => {
    const call = await chat(WITH_MODEL, { knowledge, model: () => "Dogs are welcome." });
    expect(await call.type("Do you allow dogs?")).toMatch(/^I am sorry, I do not have that information/);
  });
});

describe("what callers slip in", () => {
  const free = { free: () => ({ value: { times: ["09:00", "11:00", "16:00"] } }) };

  test.each([
    ["No, make it four", "four p.m."],
    ["Yes but make it eleven", "eleven a.m."],
  ])("%s changes the time at the read-back", async (text, time) => {
    const call = await chat(BOOKING, { tools: free });
    expect(await call.type("I need a table", "Friday", "nine", "Ann Lee", text)).toContain(`at ${time} for Ann Lee`);
  });

  test.each(["No, that one is wrong", "No, not the first one"])("%s changes no time", async (text) => {
    const call = await chat(BOOKING, { tools: free });
    expect(await call.type("I need a table", "Friday", "eleven", "Ann Lee", text)).toMatch(
      /^All right, I will leave it/,
    );
  });

  test("a question about the opening hours moves no booking", async () => {
    const knowledge = () => ({ answer: "We open on Saturday mornings.", passages: [] });
    const call = await chat(BOOKING, { tools: free, knowledge });
    expect(await call.type("I need a table", "Friday", "are you open on Saturday")).toMatch(/^We open on Saturday/);
    expect(call.slots.day).toBe("2026-03-06");
  });

  test("a question that the files answer is not taken for a free answer, but any other is", async () => {
    const agent = "flows: { main: { steps: [{ ask: What needs fixing?, into: job }] } }";
    const call = await chat(agent, { knowledge });
    expect(await call.type("where do I park")).toMatch(/^Parking is free .* What needs fixing\?$/);
    await call.type("why is my tap dripping");
    expect(call.slots.job).toBe("why is my tap dripping");
  });

  test("a phone number that comes with the name is not asked for", async () => {
    const call = await chat(BOOKING, { from: null });
    expect(await call.type("I want to leave a message", "Sue Park, 202 555 0188")).toMatch(/^I heard two zero two/);
    expect(call.slots.name).toBe("Sue Park");
  });
});
