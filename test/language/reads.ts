import { expect, test } from "vitest";
import { understand } from "../../src/language/index.ts";

/** Part of an answer, whose rest the agent will ask for. */
export const VAGUE = Symbol("vague");

/** A test for each row of `[text, wanted]`. A list is the readings to ask between. */
export function reads(type, locale, rows) {
  const expectation = typeof type === "string" ? { expect: type } : type;
  test.each(rows)("%s is %s", (text, wanted) => {
    const answer = understand(text, expectation, locale);
    if (wanted === VAGUE) expect(answer).toMatchObject({ value: null, vague: true });
    else if (Array.isArray(wanted)) expect(answer).toMatchObject({ value: null, readings: wanted });
    else expect(answer.value).toBe(wanted);
  });
}
