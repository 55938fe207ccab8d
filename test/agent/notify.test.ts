import { expect, test } from "vitest";
import { loadOffline } from "../../src/agent/load.ts";
import { WEBHOOK_SECRET } from "../stand-ins/webhook.ts";
import { cleanAgent, expectProblems, folderOf, problemsOf, withKeys } from "./folders.ts";

const env = {
  SMTP_URL: "smtp://mail.example.com",
  TWILIO_ACCOUNT_SID: "AC1",
  TWILIO_AUTH_TOKEN: "t",
  S: WEBHOOK_SECRET,
};

test("one destination needs no list, and is told of everything", () => {
  expect(cleanAgent(withKeys("notify: { email: o@example.com }"), env).notify).toEqual([
    { channel: "email", to: "o@example.com", from: "o@example.com", kinds: ["message", "callback", "lead"] },
  ]);
});

test.each([
  ["‸o@example.com", "must be a map"],
  ["‸{ kinds: [lead] }", "needs `sms`, `email` or `webhook`"],
  ["{ ‸emial: o@example.com }", "email"],
  ['{ sms: ‸"12" }', "not a phone number"],
  ['{ sms: ‸+12025550199, from: "+12025550100" }', "quote this"],
  ['‸{ sms: "+12025550199" }', "no number to text from"],
  ['{ email: ‸"a@example.com, b@example.com" }', "not one e-mail address"],
  ['{ sms: "+12025550199", ‸email: o@example.com }', "two destinations"],
  ["{ email: o@example.com, ‸secret: x }", "does not go with `email`"],
  ["{ email: o@example.com, kinds: [‸confirmation] }", "confirmation"],
  ["[{ email: o@example.com }, ‸{ email: o@example.com }]", "listed twice"],
  ['‸{ webhook: "https://example.com" }', "needs a `secret`"],
  ['{ webhook: "https://example.com", secret: ‸short }', "24 bytes"],
  ['{ webhook: ‸example.com, secret: "${S}" }', "starts with http"],
  ['{ webhook: ‸"https://a:b@example.com", secret: "${S}" }', "password"],
])("notify: %s", (notify, words) => {
  expectProblems(withKeys(`notify: ${notify}`), [words], env);
});

test.each([
  undefined,
  "https://u:hunter2@example.com",
  "smtp://u:hunter2%@example.com",
  "smtp://u:hunter2@h?debug=true",
])("warns of an SMTP_URL of %s, without showing it", (SMTP_URL) => {
  const problems = problemsOf(withKeys("notify: { email: o@example.com }"), { SMTP_URL });
  expect(problems).toEqual([expect.stringMatching(/warning.*SMTP_URL/)]);
  expect(problems[0]).not.toContain("hunter2");
});

test("a simulated call needs none of the variables", () => {
  const notify = 'notify: [{ sms: "${NO_A}" }, { email: "${NO_B}" }, { webhook: "${NO_C}", secret: "${NO_D}" }]';
  expect(loadOffline(folderOf(withKeys(notify)))).toMatchObject({ agent: { notify: [] }, problems: [] });
});
