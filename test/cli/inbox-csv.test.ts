import { expect, it } from "vitest";
import { csvLines } from "../../src/office/inbox-csv.ts";
import { note } from "../adapters/store/fixtures.ts";

it("starts with a byte order mark, and has a column for each slot of any entry", () => {
  const entries = [note("1", { slots: { name: "Анна", constructor: true } }), note("2", { slots: { age: -1 } })];
  expect(csvLines(entries, ";")).toEqual([
    "\uFEFFid;when;agent;kind;name;phone;text;call;failures;slots.age;slots.constructor;slots.name",
    expect.stringMatching(/^1;.*;a;;;true;Анна$/),
    expect.stringMatching(/^2;.*;a;;-1;;$/),
  ]);
});

it.each([
  ["=1+1", "'=1+1"],
  ["\t @SUM(A1)", "'@SUM(A1)"],
  ["+12025550142", "'+12025550142"],
  ["-2+3", "'-2+3"],
  ["a;=1+1", "a;'=1+1"],
  ['Sí, "hoy"\n=1', '"Sí, ""hoy"" =1"'],
  [["a", 1], '"[""a"",1]"'],
])("writes %j as %s", (said, cell) => {
  expect(csvLines([note("1", { slots: { said } })], ",")[1]?.split(",a,,")[1]).toBe(cell);
});
