import { describe, expect, test } from "vitest";
import { chat } from "../stand-ins/virtual-call.ts";

const flow = (steps, rest = "") => `${rest}\nflows:\n  main:\n    steps:${steps.replaceAll("\n", "\n    ")}`;

describe("ask", () => {
  test("is skipped when its slot is filled, but still validates it", async () => {
    const steps = (size) => `
  - set: { size: ${size} }
  - { ask: How many?, expect: number, into: size, valid: size <= 8, invalid: We seat eight at most. }
  - { ask: Your name?, expect: name, into: name }`;
    expect((await chat(flow(steps(4)))).greeting).toBe("Your name?");
    expect((await chat(flow(steps(12)))).greeting).toBe("We seat eight at most. How many?");
  });

  test("with `always` asks again", async () => {
    const call = await chat(
      flow("\n  - set: { size: 4 }\n  - { ask: How many?, expect: number, into: size, always: true }"),
    );
    expect(call.greeting).toBe("How many?");
  });

  test("F61: with `confirm` reads the stored value back, and takes a new one in the no", async () => {
    const call = await chat(
      flow("\n  - { ask: Your code?, expect: digits, into: code, confirm: true }\n  - { ask: More?, into: more }"),
    );
    expect(await call.type("oh two oh, triple five, sixty-one")).toMatch(
      /^I heard zero two zero,? five,? five,? five,? six,? one\./,
    );
    expect(await call.type("No, 0 2 0 7")).toMatch(/^I heard zero two,? zero,? seven\./);
    await call.type("Yes");
    expect(call.slots.code).toBe("0207");
  });

  test("F60: an e-mail address is stored as spelled, and spelled back", async () => {
    const call = await chat(
      flow("\n  - { ask: Your e-mail?, expect: email, into: email, confirm: true }\n  - { ask: More?, into: more }"),
    );
    expect(await call.type("j o, double n, underscore 7 at example dot com")).toMatch(
      /J,? O,? N,? N,? underscore,? seven,? at example dot com/i,
    );
    await call.type("Yes");
    expect(call.slots.email).toBe("jonn_7@example.com");
  });

  test.each([
    ["It's John, John Smith", "John Smith"],
    ["Smith, John Smith", "John Smith"],
    ["Ana García García", "Ana García García"],
  ])("%j is the name %s", async (words, name) => {
    const call = await chat(
      flow("\n  - { ask: Your name?, expect: name, into: name }\n  - { ask: More?, into: more }"),
    );
    await call.type(words);
    expect(call.slots).toEqual({ name });
  });

  test("F53: a garbled answer that sounds like an earlier one changes nothing", async () => {
    const call = await chat(
      flow(
        "\n  - { ask: Your name?, expect: name, into: name }\n  - { ask: Your e-mail?, expect: email, into: email }",
      ),
    );
    expect(await call.type("Sam Reed", "Sam Green")).toBe("Sorry, I'm not sure I follow. Your e-mail?");
    expect(call.slots).toEqual({ name: "Sam Reed" });
  });

  test("F56: three misses reword, offer the keypad, then offer a person", async () => {
    const call = await chat(flow("\n  - { ask: Your number?, expect: phone, into: phone }"));
    expect(await call.type("banana")).toBe("Sorry, I'm not sure I follow. Your number?");
    expect(await call.type("banana")).toContain("type it on the keypad");
    expect(await call.type("banana")).toContain("Shall I have someone call you back?");
  });

  test("a caller who is never understood is not kept in a loop", async () => {
    const call = await chat(flow("\n  - { ask: Your number?, expect: phone, into: phone }"));
    for (let turns = 0; turns < 12 && !call.summary; turns++) await call.type("banana");
    expect(call.summary.reason).toBe("handoff");
    expect(call.inbox).toMatchObject([{ kind: "callback", phone: "+12025550199" }]);
  });

  test("`tries` and `failed` replace the ladder, and the flow goes on after them", async () => {
    const call = await chat(
      flow(
        "\n  - { ask: Your age?, expect: number, into: age, tries: 1, failed: [{ say: Never mind. }] }\n  - { ask: More?, into: more }",
      ),
    );
    expect(await call.type("banana")).toBe("Never mind. More?");
  });

  test("options are picked by label, example or place, and by `closedQuestion` after two misses", async () => {
    const agent = flow(`
  - ask: Which branch?
    into: branch
    options: [{ value: n, label: Northgate, examples: [by the station] }, { value: s, label: Southside }]
    closedQuestion: Is it {{ option }}?
  - { ask: More?, into: more }`);
    for (const [turns, branch] of [
      [["Southside please"], "s"],
      [["The one by the station"], "n"],
      [["the second one"], "s"],
    ]) {
      const call = await chat(agent);
      await call.type(...turns);
      expect(call.slots).toEqual({ branch });
    }
    const call = await chat(agent);
    expect(await call.type("banana", "banana")).toMatch(/Is it Northgate\?$/);
    expect(await call.type("No")).toBe("Is it Southside?");
    await call.type("Yes");
    expect(call.slots).toEqual({ branch: "s" });
  });

  test.each([
    ["en", "One person."],
    ["es", "Una persona."],
  ])("in %s, %j answers a question for a number, and asks for nobody", async (language, words) => {
    const call = await chat(
      flow(
        "\n  - { ask: How many?, expect: number, into: size }\n  - { ask: More?, into: more }",
        `languages: [${language}]`,
      ),
    );
    await call.type(words);
    expect(call.slots).toEqual({ size: 1 });
  });
});

describe("dates and times", () => {
  const visit = flow(
    "\n  - { ask: When?, expect: date, into: day }\n  - { ask: What time?, expect: time, into: time }\n  - { ask: More?, into: more }",
    "",
  );

  test.each([
    ["2026-03-03T04:30:00Z", "2026-03-03"],
    ["2026-03-08T04:30:00Z", "2026-03-08"],
    ["2026-11-02T04:30:00Z", "2026-11-02"],
  ])("F57: at %s, tomorrow in Los Angeles is %s", async (now, day) => {
    const call = await chat(`timezone: America/Los_Angeles\n${visit}`, { now });
    await call.type("tomorrow");
    expect(call.slots.day).toBe(day);
  });

  test("F58: a weekday that does not match its date is asked about", async () => {
    const call = await chat(visit);
    expect(await call.type("Tuesday the 4th")).toMatch(
      /^Did you mean (Tuesday, March third|Wednesday, March fourth)\?$/,
    );
    expect(call.slots).toEqual({});
    expect(await call.type("No")).toMatch(/^Did you mean/);
    expect(await call.type("Yes")).toBe("What time?");
  });

  test("F59: 'at 3' is the one that falls in opening hours, and is asked about if both do", async () => {
    const day = await chat(`hours: { mon-sun: ["09:00-18:00"] }\n${visit}`);
    await day.type("Friday", "at 3");
    expect(day.slots.time).toBe("15:00");
    const long = await chat(`hours: { mon-sun: ["07:00-22:00"] }\n${visit}`);
    expect(await long.type("Friday", "at 8")).toBe("Did you mean eight a.m.?");
  });
});

describe("call", () => {
  const TOOLS = `
tools:
  stock: { effect: read, parameters: { item: { type: string } }, http: { url: "http://127.0.0.1/stock" } }
  vault: { effect: read, parameters: { item: { type: string } }, http: { url: "http://127.0.0.1/vault" }, requires: call.from == nil }
  order: { effect: write, parameters: { count: { type: number } }, http: { url: "http://127.0.0.1/order" } }`;
  const ordering = (extra = "") =>
    flow(
      `
  - { ask: How many?, expect: number, into: count }
  - { call: order, with: { count: "{{ count }}" }, confirm: "Order {{ count }}?", ${extra} }
  - say: Ordered.
  - done: ordered`,
      TOOLS,
    );

  test("a lone value keeps its type", async () => {
    const call = await chat(ordering());
    await call.type("three", "yes");
    expect(call.toolCalls[0].args).toEqual({ count: 3 });
    expect(call.summary.outcome).toBe("ordered");
  });

  test.each([
    ["declined", "no", undefined, "Left."],
    ["failed", "yes", { status: "failed", error: { status: 409, message: "taken" } }, "Left. 409"],
    ["unknown", "yes", { status: "unknown", error: { status: null, message: "reset" } }, "Left."],
  ])("`%s` never falls through to the success path", async (branch, answer, result, said) => {
    const text = branch === "failed" ? '"Left. {{ error.status }}"' : "Left.";
    const call = await chat(ordering(`${branch}: [{ say: ${text} }]`), { tools: { order: () => result } });
    const reply = await call.type("three", answer);
    expect(reply).toContain(said);
    expect(reply).not.toContain("Ordered.");
    expect(call.summary.outcome).toBe(null);
  });

  test.each(["Yes, but make it five", "Maybe", "Yes?"])("%j is no consent", async (words) => {
    const call = await chat(ordering());
    await call.type("three", words);
    expect(call.toolCalls).toEqual([]);
  });

  test("a parameter that is left out gets its default", async () => {
    const tools =
      'tools: { stock: { effect: read, parameters: { shop: { type: string, default: north } }, http: { url: "http://127.0.0.1/" } } }';
    const call = await chat(flow("\n  - call: stock", tools));
    expect(call.toolCalls[0].args).toEqual({ shop: "north" });
  });

  test("a tool whose `requires` does not hold is not run", async () => {
    const call = await chat(
      flow(
        `
  - { ask: Which item?, expect: short_value, into: item }
  - { call: vault, with: { item: "{{ item }}" }, failed: [{ say: "Refused, {{ error.status }}." }] }`,
        TOOLS,
      ),
    );
    expect(await call.type("gold")).toContain("Refused, 403.");
    expect(call.toolCalls).toEqual([]);
  });

  test("a caller's words are never run as a template", async () => {
    const call = await chat(
      flow(
        "\n  - { ask: Which item?, into: item }\n  - { call: stock, with: { item: 'a {{ item }}' } }\n  - say: You said {{ item }}",
        TOOLS,
      ),
    );
    expect(await call.type("{{ call.from }} {% if x %}")).toContain("You said {{ call.from }} {% if x %}");
    expect(call.toolCalls[0].args).toEqual({ item: "a {{ call.from }} {% if x %}" });
  });

  test("`redo` never repeats a write that is done", async () => {
    const call = await chat(
      flow(
        `
  - { ask: Your name?, expect: name, into: name }
  - { call: order, with: { count: 1 }, confirm: Order one? }
  - { ask: Is the name right?, expect: yes_no, into: right, always: true }
  - { if: right == false, then: [{ redo: name }] }`,
        TOOLS,
      ),
    );
    expect(await call.type("Ann Lee", "yes", "no", "Ann Leigh")).toMatch(/Is the name right\?$/);
    expect(call.toolCalls).toHaveLength(1);
  });
});

describe("control", () => {
  test("`if`, `set` and `run` share slots, and a start flow that runs out says goodbye", async () => {
    const call = await chat(`
data: { fee: 5 }
flows:
  main:
    steps:
      - run: count
      - set: { total: "{{ count | times: fee }}" }
      - { if: total > 10, then: [{ say: "That is {{ total }}." }], else: [{ say: Cheap. }] }
  count:
    steps:
      - { ask: How many?, expect: number, into: count }`);
    expect(await call.type("three")).toBe("That is 15. Thank you for calling. Goodbye.");
    expect(call.summary.reason).toBe("completed");
    expect(call.inbox).toEqual([]);
  });

  test("`end` records its outcome and hangs up after the flow's own last words", async () => {
    const call = await chat(
      flow(
        "\n  - { if: open, then: [{ say: Open. }], else: [{ say: We are closed. }, { end: closed }] }",
        'hours: { sat: ["09:00-10:00"] }',
      ),
    );
    expect(call.greeting).toBe("We are closed.");
    expect(call.summary).toMatchObject({ reason: "completed", outcome: "closed" });
  });

  test("`redo` counts as a try", async () => {
    const call = await chat(
      flow("\n  - { ask: Which day?, expect: date, into: day }\n  - say: It is full.\n  - redo: day"),
    );
    expect(await call.type("Friday", "Saturday")).toBe("It is full. Which day?");
    expect(await call.type("Sunday")).toContain("Shall I have someone call you back?");
  });
});
