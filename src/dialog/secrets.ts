// A `private` answer is the flow's and its tools' alone. Everywhere else a stand-in of the same shape takes its place.
import escapeRegExp from "escape-string-regexp";
import { requestIn, spoken, understand } from "../language/index.ts";
import type { Expect, Expectation, Locale, Value } from "../language/types.ts";
import type { Conversation } from "./conversation.ts";
import type { Json } from "./script.ts";
import type { Secret } from "./state.ts";

const STAND_INS: Partial<Record<Expect, Value>> = {
  number: 0,
  phone: "+12025550100",
  birth_date: "2000-01-01",
  time: "12:00",
  email: "private@example.com",
  name: "Private",
};
/** Words that had no value. One that trails off is waited for, as the caller's was. */
const [UNPLACED, UNFINISHED] = ["(private)", "(private), um"];

function standInFor(value: Value, { expect }: Expectation, { now }: Locale): Value {
  if (expect === "digits") return "0".repeat(String(value).length);
  return expect === "date" ? now.slice(0, 10) : (STAND_INS[expect] ?? "private");
}

/** Words that the dialog takes as it took the caller's. */
export function standInWords(text: string, keyed: boolean, expectation: Expectation, locale: Locale): string {
  const isVerdict = expectation.expect === "yes_no";
  if (keyed) return isVerdict && text.length === 1 ? text : text.replaceAll(/\d/g, "0");
  const { value, complete } = understand(text, expectation, locale);
  if (!text || (value === null && complete && !/\d/.test(text) && requestIn(text, locale.language))) return text;
  if (value === null) return complete ? UNPLACED : UNFINISHED;
  return isVerdict ? spoken(value, locale) : String(standInFor(value, expectation, locale));
}

/** As it is stored, and as it is said in each of the agent's languages. */
export function keepSecret(talk: Conversation, value: Value, expectation: Expectation): void {
  const standIn = standInFor(value, expectation, talk.locale);
  const said = talk.script.languages.map((language) => {
    const locale = { ...talk.locale, language };
    return { value: spoken(value, locale), standIn: spoken(standIn, locale) };
  });
  talk.update({ secrets: [...talk.state.secrets, { value, standIn }, ...said] });
}

/** Replaces each secret wherever it stands whole, at any depth. */
export function withoutSecrets<T>(json: T, secrets: readonly Secret[]): T {
  if (!secrets.length) return json;
  const standIns = new Map(secrets.map(({ value, standIn }) => [String(value).toLowerCase(), standIn]));
  const texts = [...standIns.keys()].sort((a, b) => b.length - a.length).map(escapeRegExp);
  const pattern = new RegExp(`(?<![\\p{L}\\p{N}])(?:${texts.join("|")})(?![\\p{L}\\p{N}])`, "giu");
  return JSON.parse(JSON.stringify(json), (_, each: Json) => {
    if (typeof each === "number") return standIns.has(String(each)) ? 0 : each;
    return typeof each === "string"
      ? each.replace(pattern, (found) => String(standIns.get(found.toLowerCase())))
      : each;
  });
}

/** For a sentence that was cut short, perhaps in the middle of a secret. */
export function withoutHalfSecret(text: string, secrets: readonly Secret[]): string {
  const starts = [...text.matchAll(/\S+/g)].map(({ index }) => index);
  const beginsSecret = (start: number) =>
    secrets.some(({ value }) => String(value).toLowerCase().startsWith(text.slice(start).toLowerCase()));
  return text.slice(0, starts.find(beginsSecret)).trimEnd();
}
