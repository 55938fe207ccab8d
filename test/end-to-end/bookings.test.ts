import { expect, it } from "vitest";
import { CLINIC } from "../stand-ins/agents.ts";
import { Turno } from "./turno.ts";

it("keeps each visit that is booked or cancelled for the studio's inbox, and out of turno inbox", async () => {
  const turno = new Turno();
  const booking = ["I need an appointment", "Thursday", "Half past ten", "Ana Torres", "202 555 0142", "Yes"];
  const turns = [...booking, "I want to cancel my appointment", "Yes", "No, thank you"];
  const { stdout } = await turno.run(["chat", CLINIC, "--now", "2026-03-02T09:00"], `${turns.join("\n")}\n`);
  const rows = turno.query("select kind, details from inbox order by created_at");
  const who = { kind: "booking", name: "Ana Torres" };
  expect(
    rows.map(({ kind, details }) => ({ kind, ...JSON.parse(details) })),
    stdout,
  ).toMatchObject([
    { ...who, phone: "+12025550142", text: "Booked for 2026-03-05 at 10:30, checkup, Maple Street" },
    { ...who, phone: "+12025550142", text: "Cancelled: 2026-03-05 at 10:30, checkup, Maple Street" },
  ]);
  expect(await turno.json("inbox")).toEqual([]);
});
