import type { Expect, Expectation, Option, Value } from "../language/types.ts";
import type { Conversation } from "./conversation.ts";
import type { AskStep, Json, JsonObject, WrittenOption } from "./script.ts";
import { evaluate } from "./template.ts";
import { localize } from "./text.ts";

/** Almost any words can be read as one of these, so reading one proves little. */
export const FREE_TEXT: readonly Expect[] = ["open_ended", "short_value", "address", "name"];

export const isValue = (value: unknown): value is Value => ["string", "number", "boolean"].includes(typeof value);

/** `names` stand in for slots, as when the options have been narrowed down. */
export function expectationOf(talk: Conversation, step: AskStep, names?: JsonObject): Expectation {
  const expect = step.expect ?? (step.options === undefined ? "open_ended" : "choice");
  const held = talk.step === step ? talk.progress.offer?.value : talk.state.task.slots[step.into];
  return {
    expect,
    callerNumber: (expect === "phone" && talk.situation.from) || undefined,
    length: step.length,
    options: optionsOf(talk, step, names),
    current: isValue(held) ? held : undefined,
  };
}

function optionsOf(talk: Conversation, { options }: AskStep, names?: JsonObject): Option[] | undefined {
  if (typeof options !== "string") return options?.map((option) => writtenOption(talk, option));
  const found = evaluate(options, talk.scope(names));
  return Array.isArray(found) ? found.flatMap(fetchedOption) : undefined;
}

function writtenOption(talk: Conversation, option: WrittenOption): Option {
  if (isValue(option)) return { value: option };
  const { value, label, examples } = option;
  return {
    value,
    label: label && talk.plain(label),
    examples: examples && localize(examples, talk.state.language, talk.script).value,
  };
}

/** Options from a tool are data: their labels are never run as templates. */
export function fetchedOption(option: Json): Option[] {
  if (isValue(option)) return [{ value: option }];
  if (!option || !("value" in option) || !isValue(option.value)) return [];
  const { value, label, examples } = option;
  return [
    {
      value,
      label: typeof label === "string" ? label : undefined,
      examples: Array.isArray(examples) ? examples.map(String) : undefined,
    },
  ];
}
