import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { CLINIC } from "../stand-ins/agents.ts";
import { eventually, jsonLines, Turno } from "./turno.ts";

/** A Monday. */
const NOW = ["--now", "2026-03-02T09:00"];
const GREETING = "Maple Street Dental. También hablo español. How can I help you?";

describe.concurrent("turno chat", () => {
  it.each([
    {
      language: "en",
      turns: ["I need an appointment", "Thursday", "ten thirty", "Sam Reed", "202 555 0142", "yes", "no thanks"],
      readBack: "That is Thursday, March fifth at ten thirty a.m., for Sam Reed.",
      booking: { day: "2026-03-05", time: "10:30", name: "Sam Reed", phone: "+12025550142" },
      goodbye: "Thank you for calling. Goodbye.",
    },
    {
      language: "es",
      turns: ["Necesito una cita", "mañana", "a las tres", "Ana López", "202 555 0177", "sí", "no, gracias"],
      readBack: "Sería el martes tres de marzo a las tres de la tarde, para Ana López.",
      booking: { day: "2026-03-03", time: "15:00", name: "Ana López", phone: "+12025550177" },
      goodbye: "Gracias por llamar. Hasta luego.",
    },
  ])(
    "books a visit in $language, by the day that --now sets",
    async ({ language, turns, readBack, booking, goodbye }) => {
      const turno = new Turno();
      const input = [...turns, "a line after the goodbye"].join("\n");
      const { code, stdout, stderr } = await turno.run(["chat", CLINIC, "--json", ...NOW], input);
      const replies = jsonLines(stdout);

      expect({ code, stderr }).toEqual({ code: 0, stderr: "" });
      expect(replies[0]).toEqual({ say: GREETING, asks: "route", slots: {}, ended: false });
      expect(replies.map(({ ended }) => ended)).toEqual([...turns.map(() => false), true]);
      expect(replies[5]).toMatchObject({ say: expect.stringContaining(readBack), slots: booking });
      expect(replies.at(-1).say).toBe(goodbye);
      expect(turno.bookings()).toEqual([booking]);
      expect(await turno.json("calls")).toMatchObject([
        { line: "chat", language, reason: "completed", outcome: "booked" },
      ]);
    },
  );

  it("prints plain text, takes CRLF, and takes an empty line for silence", async () => {
    const turno = new Turno();
    const { code, stdout } = await turno.run(["chat", CLINIC, ...NOW], "I need an appointment\r\n\r\nThursday\r\n");
    expect(code).toBe(0);
    expect(stdout.split("\n")).toEqual([
      `agent: ${GREETING}`,
      "agent: What day works for you?",
      "agent: Are you still there? What day works for you?",
      "agent: We also have a branch at Riverside. On Thursday, March fifth at Maple Street, I have nine a.m., two p.m. or five thirty p.m. What time suits you?",
      "",
    ]);
  });

  it("takes input that ends early for a hang-up: no booking, and a callback", async () => {
    const turno = new Turno();
    const input = "I need an appointment\nThursday\nten thirty\nSam Reed\n202 555 0142";
    const { code, stdout } = await turno.run(["chat", CLINIC, ...NOW], input);
    expect(code).toBe(0);
    expect(stdout).toMatch(/Shall I book it\?\n$/);
    expect(turno.bookings()).toEqual([]);
    expect(turno.query("select reason from calls")).toEqual([{ reason: "caller-hung-up" }]);
    expect(await turno.json("inbox")).toMatchObject([{ kind: "callback", name: "Sam Reed", phone: "+12025550142" }]);
  });

  it("answers each line as it comes, and exits after the goodbye with its input open", async () => {
    const turno = new Turno();
    const chat = turno.start(["chat", CLINIC]);
    await eventually(() => expect(chat.stdout).toContain(GREETING));
    chat.child.stdin.write("When are you open?\n");
    await eventually(() => expect(chat.stdout).toContain("Is there anything else?"));
    chat.child.stdin.write("No, thanks\n");
    expect(await chat.exited).toBe(0);
    expect(chat.stdout).toMatch(/Goodbye\.\n$/);
  });

  it("hangs up quietly when its reader has gone", async () => {
    const turno = new Turno();
    const chat = turno.start(["chat", CLINIC]);
    chat.child.stdout.destroy();
    chat.child.stdin.end("When are you open?\n".repeat(20));
    expect({ code: await chat.exited, stderr: chat.stderr }).toEqual({ code: 0, stderr: "" });
    expect(turno.query("select reason from calls")).toEqual([{ reason: "caller-hung-up" }]);
  });

  it.each(["2026-02-30T09:00", "2026-03-02T09:00-08:00"])("refuses --now %s", async (now) => {
    const turno = new Turno();
    expect(await turno.run(["chat", CLINIC, "--now", now])).toEqual({
      code: 1,
      stdout: "",
      stderr: `--now takes a local time such as 2026-03-02T09:00, not "${now}".\n`,
    });
  });

  it("points at the mistake in a broken agent, and starts no call", async () => {
    const turno = new Turno();
    const lines = ["version: 1", "name: Shop", "timezone: UTC", "region: US", "flows:", "  main:", "    steps:"];
    mkdirSync(join(turno.folder, "shop"));
    writeFileSync(join(turno.folder, "shop/agent.yaml"), [...lines, "      - sya: Hello."].join("\n"));
    const { code, stdout, stderr } = await turno.run(["chat", "shop"], "hello\n");
    expect({ code, stdout }).toEqual({ code: 1, stdout: "" });
    expect(stderr).toMatch(/^shop.agent\.yaml:8:\d+ .*sya.*\n$/);
  });
});
