import { describe, expect, test } from "vitest";
import { agentIn, BOOKING, CLINIC } from "../stand-ins/agents.ts";
import { chat } from "../stand-ins/virtual-call.ts";

const tools = { free: ({ day }) => ({ value: { times: day === "2026-03-06" ? ["10:00", "17:00"] : ["11:00"] } }) };
const booking = (options, extra = "") => chat(`${extra}\n${BOOKING}`, { tools, ...options });

describe("routing", () => {
  test("with no model, goes by the examples and asks `again` when the flow is done", async () => {
    const call = await booking();
    expect(await call.type("Hi, could I get a table please?")).toBe("Which day would suit you?");
    expect(await call.type("Friday", "ten", "Ann Lee", "yes")).toBe("Your table is booked. Anything else?");
    expect(await call.type("No thanks")).toBe("Thank you for calling. Goodbye.");
    expect(call.inbox).toEqual([]);
  });

  test("a caller who wanted something else may think better of it, but a second yes says nothing", async () => {
    const call = await booking();
    await call.type("Hi, could I get a table please?", "Friday", "ten", "Ann Lee", "yes");
    expect(await call.type("Yes")).toBe("How can I help you?");
    expect(await call.type("Yes")).toMatch(/^Sorry/);
    expect(await call.type("Oh, no")).toBe("Thank you for calling. Goodbye.");
  });

  test("with no fit, climbs to closed questions", async () => {
    const call = await booking();
    expect(await call.type("Purple tyres")).toBe("Sorry, I'm not sure I follow. How can I help you?");
    expect(await call.type("Tyres")).toMatch(/Book a table\. Is that what you need\? Yes or no\?$/);
    expect(await call.type("Yes")).toBe("Which day would suit you?");
  });

  test("an `anytime` flow starts from any question, and gives it back", async () => {
    const gas = "  gas: { anytime: true, examples: [I smell gas], steps: [{ say: Leave the building. }] }";
    const call = await chat(BOOKING + gas, { tools });
    await call.type("I need a table on Friday");
    expect(await call.type("Wait, I can smell gas")).toMatch(/^Leave the building\. I have ten/);
    expect(call.slots.day).toBe("2026-03-06");
  });
});

describe("slots", () => {
  test("F55: several in the opener are all filled, and none is asked for", async () => {
    const call = await chat(`
flows:
  main: { steps: [{ ask: How can I help?, route: [table] }] }
  table:
    examples: [A table please]
    steps:
      - { ask: How many?, expect: number, into: size }
      - { ask: Which day?, expect: date, into: day }
      - { ask: What time?, expect: time, into: time }
      - { ask: Your name?, expect: name, into: name }`);
    expect(await call.type("A table for four tomorrow at 7 pm")).toBe("Your name?");
    expect(call.slots).toEqual({ size: 4, day: "2026-03-03", time: "19:00" });
  });

  test("F54: a correction at the read-back changes only that value, and is read back again", async () => {
    const call = await booking();
    await call.type("I need a table on Friday at 10 am", "Sam Reed");
    expect(await call.type("No, the name is Reid")).toBe("Okay, for Sam Reid. Shall I book it?");
    expect(call.toolCalls.map(({ tool }) => tool)).toEqual(["free"]);
  });

  test("a corrected day redoes what depended on it, and keeps the rest", async () => {
    const call = await booking();
    await call.type("I need a table on Friday at 10 am", "Sam Reed");
    expect(await call.type("Actually, make it Saturday")).toBe(
      "Okay, Saturday, March seventh. I have eleven a.m. Which one?",
    );
    expect(await call.type("eleven")).toBe("It is Saturday, March seventh at eleven a.m. Shall I book it?");
    expect(call.slots.name).toBe("Sam Reed");
  });

  test.each([
    ["", "What is your name?"],
    ["keep: [name]", "Shall I book it?"],
  ])("with %j, a second booking goes on to %j", async (keep, next) => {
    const call = await booking({}, keep);
    await call.type("I need a table on Friday at 10 am", "Sam Reed", "Yes");
    expect(await call.type("I need a table on Friday at 5 pm")).toContain(next);
  });
});

describe("what every flow gets", () => {
  test.each([
    ["Could you repeat that?", "Which day would suit you?"],
    ["Hi", "Hello. Which day would suit you?"],
    ["Never mind", "No problem. Anything else?"],
    ["Can I talk to a person?", "I can't put you through, but I can take a message. What's your name?"],
    ["Goodbye", "Thank you for calling. Goodbye."],
  ])("%j", async (words, reply) => {
    const call = await booking();
    expect(await call.type("I need a table", words)).toBe(reply);
  });

  test("a flow or a phrase with a stock name replaces it", async () => {
    const own = `phrases: { writeDeclined: As you wish. }\n${BOOKING}  goodbye: { steps: [{ say: Cheerio. }] }`;
    const call = await chat(own, { tools });
    expect(await call.type("I need a table on Friday at 10 am", "Sam Reed", "No")).toBe("As you wish. Anything else?");
    expect(await call.type("No")).toBe("Cheerio.");
  });

  test.each(["What about parking?", "how about Saturday", "No, but is there parking"])(
    "%j is no goodbye",
    async (words) => {
      const call = await booking();
      await call.type("I need a table on Friday at 10 am", "Sam Reed", "Yes", words);
      expect(call.summary).toBeUndefined();
    },
  );

  test.each(["No thanks", "No, but thank you", "Not really", "Actually no"])("%j is one", async (words) => {
    const call = await booking();
    expect(await call.type("I need a table on Friday at 10 am", "Sam Reed", "Yes", words)).toContain("Goodbye.");
  });

  test("'cancel that' after a write is not agreed to", async () => {
    const call = await booking();
    const reply = await call.type("I need a table on Friday at 10 am", "Sam Reed", "Yes", "Sorry, cancel that");
    expect(reply).toMatch(/^That's already gone through/);
    expect(await call.type("Yes")).toBe("What's your name?");
  });

  test.each([{ times: [] }, {}])("a tool that gives %j to choose from is not read out", async (value) => {
    const call = await booking({ tools: { free: () => ({ value }) } });
    expect(await call.type("I need a table on Friday at 10 am")).toMatch(/^I'm sorry.*call you back\?$/);
  });

  test("F49: a caller who withholds their number is asked for one", async () => {
    const call = await booking({ from: null });
    expect(await call.type("I want to leave a message", "Ann Lee")).toBe("What's your phone number?");
    await call.type("202 555 0143", "Yes", "The tap drips.");
    expect(call.inbox).toMatchObject([
      { kind: "message", name: "Ann Lee", phone: "+12025550143", text: "The tap drips." },
    ]);
  });
});

describe("the example clinic", () => {
  const clinic = (book) => {
    const times = ["09:00", "10:30", "15:00"];
    return chat(agentIn(CLINIC), {
      tools: { free_times: () => ({ value: { times, suggested: times.slice(0, 2) } }), book },
    });
  };

  test("follows a caller into Spanish, and books", async () => {
    const call = await clinic();
    expect(await call.type("Hola, necesito una cita")).toBe("¿Qué día le conviene?");
    const readBack = await call.type("El jueves", "A las diez y media", "Me llamo Ana Ruiz", "202 555 0143");
    expect(readBack).toMatch(/^Sería el jueves,? cinco de marzo a las diez y media de la mañana, para Ana Ruiz\./);
    expect(await call.type("Sí")).toBe("Su cita quedó agendada. Le esperamos. ¿Necesita algo más?");
    expect(call.toolCalls.at(-1).args).toEqual({
      day: "2026-03-05",
      time: "10:30",
      name: "Ana Ruiz",
      phone: "+12025550143",
      diary: "Maple Street",
      kind: "checkup",
    });
  });

  test("takes a request for Spanish as no misunderstanding", async () => {
    expect(await (await clinic()).type("español por favor")).toBe("¿En qué le puedo ayudar?");
  });

  test("takes a free time that it did not read out, and refuses one that is not free", async () => {
    const call = await clinic();
    expect(await call.type("I need an appointment on Thursday", "at noon")).toMatch(/^That time is not free\./);
    expect(await call.type("3 pm")).toBe("What is your name?");
  });

  test("asks what to change after a bare no", async () => {
    const call = await clinic();
    await call.type("I need an appointment on Thursday at 9", "Ann Lee", "202 555 0143");
    expect(await call.type("No", "My number")).toBe("What is your phone number?");
    expect(await call.type("202 555 0144")).toMatch(/four four\. Shall I book it\?$/);
  });

  test("offers times again when one is taken at the last moment", async () => {
    const call = await clinic(() => ({ status: "failed", error: { status: 409, message: "taken" } }));
    const reply = await call.type("I need an appointment on Thursday at 9", "Ann Lee", "202 555 0143", "Yes");
    expect(reply).toMatch(/^Sorry, someone has just taken that time\. On Thursday.* I have .* What time suits you\?$/);
  });
});
