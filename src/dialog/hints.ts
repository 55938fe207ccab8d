// Words that narrow an answer down without giving it. After "next week", "Tuesday" is next week's, and after "not
// mornings" only the later times are read out.
import { hinted } from "../language/index.ts";
import type { Answer, Expectation, Value } from "../language/types.ts";
import type { Conversation } from "./conversation.ts";
import { expectationOf, fetchedOption } from "./expectation.ts";
import { read } from "./question.ts";
import type { AskStep, Json, JsonObject } from "./script.ts";
import type { Reply } from "./state.ts";
import { evaluate } from "./template.ts";

/** A longer turn is a story, and what it says of days and times is probably not a wish. */
const LONGEST_HINT = 300;

const hintFor = (talk: Conversation, step: AskStep) => talk.state.task.hints?.[step.into];

export function keepHint(talk: Conversation, step: AskStep, text: string): void {
  if (text.length <= LONGEST_HINT) talk.updateTask({ hints: { ...talk.state.task.hints, [step.into]: text } });
}

/** A hint outlasts an answer that fits it, in case that day turns out to be full. */
export function dropHintUnlessFitting(talk: Conversation, step: AskStep, value: Value): void {
  const hint = hintFor(talk, step);
  const expectation = { ...expectationOf(talk, step), options: [{ value }] };
  if (hint && !hinted(hint, expectation, talk.locale)?.includes(value)) keepHint(talk, step, "");
}

/** The slot that holds a step's options, with only those that fit the hint. Undefined if none fits, or all do. */
export function narrowedOptions(talk: Conversation, step: AskStep): JsonObject | undefined {
  const hint = hintFor(talk, step);
  if (!hint || typeof step.options !== "string" || !/^[\w.]+$/.test(step.options)) return undefined;
  const all = evaluate(step.options, talk.scope());
  const fitting = hinted(hint, expectationOf(talk, step), talk.locale) ?? [];
  if (!Array.isArray(all) || !fitting.length || fitting.length === all.length) return undefined;
  const kept = all.filter((option) => fetchedOption(option).some(({ value }) => fitting.includes(value)));
  const [slot = "", ...path] = step.options.split(".");
  return { [slot]: replacedAt(talk.scope().names[slot], path, kept) };
}

function replacedAt(whole: Json | undefined, [key, ...path]: readonly string[], part: Json): Json {
  if (key === undefined) return part;
  const members: JsonObject = { ...(typeof whole === "object" ? (whole as JsonObject) : {}) };
  return { ...members, [key]: replacedAt(members[key], path, part) };
}

/** The answer, read after the hint where that can settle or shift it. A time, or an option, means itself. */
export function readAfterHint(talk: Conversation, step: AskStep, reply: Reply, expectation: Expectation): Answer {
  const alone = read(talk, reply, expectation);
  const hint = hintFor(talk, step);
  const standsAlone = !alone.readings && (expectation.options !== undefined || expectation.expect === "time");
  if (!hint || reply.keyed || standsAlone) return alone;
  const joined = read(talk, { ...reply, text: `${hint}. ${reply.text}` }, expectation);
  return joined.value !== null || (joined.vague && alone.value !== null) ? joined : alone;
}
