// The words that a pack gives the rest of a call must mean, to that same pack, what they are listed as.
import { describe, expect, test } from "vitest";
import { callWordsOf, isBackchannel, isConsent, LANGUAGES, requestIn, understand } from "../../src/language/index.ts";
import type { Expect } from "../../src/language/types.ts";

describe.each(LANGUAGES)("%s", (language) => {
  const { accent, prompts, caller } = callWordsOf(language);
  // A Sunday.
  const locale = { language, region: "US", now: "2026-03-01T09:00" };
  const read = (text: string, expect: Expect) => understand(text, { expect }, locale);
  const values = (texts: readonly string[], expect: Expect) => texts.map((text) => read(text, expect).value);

  test("the accent is of this language", () => {
    expect(new Intl.Locale(accent)).toMatchObject({ language, region: expect.any(String) });
  });

  test("a recogniser that follows its prompts is understood", () => {
    expect(values(prompts.digits, "digits")).toEqual([..."0123456789"]);
    expect(values(prompts.weekdays, "date")).toEqual([..."2345678"].map((day) => `2026-03-0${day}`));
  });

  test("a simulated caller is understood", () => {
    expect(caller.yes.filter((text) => !isConsent(text, language))).toEqual([]);
    expect(new Set(values([...caller.no, caller.nothingElse], "yes_no"))).toEqual(new Set([false]));
    expect(values(caller.names, "name")).toEqual(caller.names);
    expect(caller.hesitations.filter((text) => read(text, "open_ended").complete)).toEqual([]);
    expect(caller.backchannels.filter((text) => !isBackchannel(text, language))).toEqual([]);
    expect(caller.requests.filter(([text]) => !requestIn(text, language))).toEqual([]);
    expect(requestIn(caller.checkIn, language)).toBe("check-in");
  });
});
