// A list as flows and tools see it: each line with its fields, its `price` and the `text` that says it.
import type { Item, Menu } from "../language/index.ts";
import { spokenCount } from "../language/index.ts";
import type { Option, Value } from "../language/types.ts";
import type { Conversation } from "./conversation.ts";
import { isValue, optionsOf, type PricedOption } from "./expectation.ts";
import type { Json, JsonObject, ListField, ListStep } from "./script.ts";
import { allOf } from "./template.ts";
import { happyPath } from "./walk.ts";

interface PricedMenu extends Menu {
  options: readonly PricedOption[];
  fields: { readonly [name: string]: Omit<ListField, "options"> & { options: readonly PricedOption[] } };
}

export function listStepOf(talk: Conversation, slot: string): ListStep | undefined {
  const steps = talk.state.stack.flatMap((frame) => happyPath(frame.steps, talk.script));
  return steps.filter((step) => step.kind === "list").findLast(({ into }) => into === slot);
}

export function menuOf(talk: Conversation, step: ListStep): PricedMenu {
  const fields = Object.entries(step.fields ?? {}).map(([name, field]) => [
    name,
    { ...field, options: optionsOf(talk, field.options) ?? [] },
  ]);
  return { options: optionsOf(talk, step.options) ?? [], fields: Object.fromEntries(fields) };
}

export const applies = (field: Pick<ListField, "for">, { item }: Item) => field.for?.includes(item) ?? true;

export const linesIn = ({ state }: Conversation, { into }: ListStep) =>
  [state.task.slots[into] ?? []].flat().filter((line): line is JsonObject => typeof line === "object" && line !== null);

export function itemsIn(talk: Conversation, step: ListStep): Item[] {
  const values = (json: Json | undefined) => [json ?? []].flat().filter(isValue);
  return linesIn(talk, step).flatMap((line) => {
    const fields = Object.entries(step.fields ?? {}).flatMap(([name, { many }]) => {
      const given = values(line[name]);
      return given.length ? [[name, many ? given : given[0]]] : [];
    });
    const { item, quantity = 1, without } = line;
    return isValue(item)
      ? { item, quantity: Number(quantity), fields: Object.fromEntries(fields), without: values(without) }
      : [];
  });
}

export function storeItems(talk: Conversation, step: ListStep, items: readonly Item[]): void {
  const menu = menuOf(talk, step);
  talk.updateTask({ slots: { ...talk.state.task.slots, [step.into]: items.map((item) => lineOf(talk, menu, item)) } });
}

/** The caller has no more to add, so the list is done once each line has its fields. */
export function closeList(talk: Conversation, slot: string): void {
  talk.updateTask({ volunteered: talk.state.task.volunteered.filter((name) => name !== slot) });
}

const labelOf = ({ label, value }: Option) => label ?? String(value);

function lineOf(talk: Conversation, menu: PricedMenu, line: Item): JsonObject {
  const { item, quantity, without } = line;
  const option = menu.options.find(({ value }) => value === item) ?? { value: item };
  const fields = Object.entries(menu.fields).filter(([, field]) => applies(field, line));
  const chosen = (isMany: boolean, values?: readonly Value[]) =>
    fields.flatMap(([name, { options, many = false }]) =>
      many === isMany ? options.filter(({ value }) => (values ?? [line.fields[name]].flat()).includes(value)) : [],
    );
  const [kinds, extras] = [chosen(false), chosen(true)];
  const { locale } = talk;
  const text = talk.plain(talk.phrase("item"), {
    value: {
      quantity,
      counted: option.counted ? spokenCount(quantity, option.counted, locale) : null,
      noun: (quantity === 1 ? option.counted?.[0] : option.counted?.[1]) ?? null,
      label: labelOf(option),
      details: kinds.map(labelOf).join(" ") || null,
      extras: allOf(extras.map(labelOf), locale) || null,
      without: allOf(chosen(true, without).map(labelOf), locale) || null,
    },
  });
  const priceOf = ({ price = 0 }: PricedOption) =>
    typeof price === "number" ? price : (kinds.map(({ value }) => price[String(value)]).find(isValue) ?? 0);
  const each = [option, ...kinds, ...extras].reduce((sum, part) => sum + Number(priceOf(part)), 0);
  return {
    item,
    quantity,
    ...Object.fromEntries(fields.map(([name, { many }]) => [name, line.fields[name] ?? (many ? [] : null)])),
    ...(fields.some(([, { many }]) => many) && { without }),
    ...(option.price !== undefined && { price: Math.round(each * quantity * 100) / 100 }),
    text,
  };
}
