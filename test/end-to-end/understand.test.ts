import { expect, test } from "vitest";
import { jsonLines, Turno } from "./turno.ts";

const turno = new Turno();
const now = "2026-03-02T09:00";

async function understood(rows, ...flags) {
  const input = rows.map((row) => (typeof row === "string" ? row : JSON.stringify(row))).join("\r\n");
  const { code, stdout, stderr } = await turno.run(["understand", ...flags], input);
  return { code, replies: jsonLines(stdout), stderr };
}

test("each answer gets a line, in the language and region that it names", async () => {
  const { code, replies } = await understood([
    `\uFEFF${JSON.stringify({ expect: "date", language: "en-US", now, text: "4/7" })}`,
    "",
    { expect: "date", language: "en_gb", now: "2026-03-02 09:00:00", text: "4/7" },
    { expect: "Phone", language: "es", region: "mx", text: "55 12 34 56 78" },
    { expect: "digits", length: 4, text: "one two" },
    { expect: "time", now, text: "the later one", options: ["09:00", { value: "11:00" }] },
    { expect: "time", now, text: "at four", hours: ["03:00-11:00"] },
    { expect: "phone", text: "this number", from: "(202) 555-0199", note: "ignored" },
    { expect: "phone", text: "this number" },
  ]);
  expect(replies).toEqual([
    { value: "2026-04-07", complete: true },
    { value: "2026-07-04", complete: true },
    { value: "+525512345678", complete: true },
    { value: null, complete: false },
    { value: "11:00", complete: true },
    { value: "04:00", complete: true },
    { value: "+12025550199", complete: true },
    { value: null, complete: true },
  ]);
  expect(code).toBe(0);
});

test("--explain says what else the engine makes of the words", async () => {
  const { replies } = await understood(
    [
      { expect: "date", now, text: "Friday the 12th" },
      { expect: "yes_no", text: "uh-huh" },
      { expect: "yes_no", text: "Could you repeat that?" },
    ],
    "--explain",
  );
  expect(replies).toMatchObject([
    { value: null, readings: ["2026-03-12", "2026-03-13"], speakable: "Friday the twelfth" },
    { value: true, consent: true, backchannel: true, request: null },
    { value: null, consent: false, backchannel: false, request: "repeat" },
  ]);
});

test("a bad line is named, keeps its place, and does not stop the rest", async () => {
  const mistakes = [
    ["{", /line 1: .*JSON/],
    [{ expect: "data", text: "" }, /line 2: unknown expect "data": did you mean "date"/],
    [{ expect: "date" }, /line 3: .*'text'/],
    [{ expect: "date", text: "hier", language: "fr-FR" }, /line 4: unknown language "fr"/],
    [{ expect: "date", text: "today", now: "02/03/2026" }, /line 5: "now" is a local time/],
    [{ expect: "date", text: "a".repeat(200_000) }, /line 6: longer than 200,000/],
    [{ expect: "phone", text: "555 0199", region: "ZZ" }, /line 7: unknown region "ZZ": use a two-letter/],
    [{ expect: "phone", text: "555 0199", language: "en-ZZ" }, /line 8: unknown region "ZZ"/],
    [{ expect: "phone", text: "this number", from: "me" }, /line 9: "from" is a phone number such as/],
  ];
  const { code, replies, stderr } = await understood([
    ...mistakes.map(([row]) => row),
    { expect: "yes_no", text: "no" },
  ]);
  for (const [, message] of mistakes) expect(stderr).toMatch(message);
  expect(replies.map(({ value }) => value)).toEqual([...mistakes.map(() => null), false]);
  expect(code).toBe(1);
});
