// What a turn does to a list.
import { type Edit, editsIn, understand } from "../../language/index.ts";
import { byCode, type DialogCommand } from "../commands/command.ts";
import { endsList, type Part } from "./parts.ts";
import type { Question, Scene, Slot } from "./scene.ts";

export function editsTo(
  text: string,
  { name: slot, list }: Slot,
  { locale }: Scene,
  question?: Question,
): DialogCommand[] {
  if (!list) return [];
  const { edits, unknown } = editsIn(text, list, locale);
  const commands = [
    ...edits.map(({ words, ...edit }) => byCode("edit", words, { slot, edit })),
    ...unknown.map((item) => byCode("decline", item, { item })),
  ];
  const { unclear, choices } = question ?? {};
  if (!unclear || !choices) return commands;
  const chosen = understand(text, { expect: "choice", options: choices }, locale).value;
  const settled = (edit: Edit) => byCode("edit", text, { slot, edit, settles: true });
  if (unclear.type !== "add") {
    const line = unclear.lines[choices.findIndex(({ value }) => value === chosen)];
    return line === undefined ? commands : [settled({ ...unclear, lines: [line] })];
  }
  // "A pepperoni and a veggie, and a Coke" says which, and more. Those that say which keep what was said before.
  const adds = edits.flatMap(({ words, ...edit }) => (edit.type === "add" ? edit : []));
  const which = adds.filter(({ among }) => among.length === 1 && among.some((item) => unclear.among.includes(item)));
  const said = which.length ? which : chosen === null ? [] : [{ ...unclear, among: [chosen] }];
  const [first, ...others] = said.map((edit) => ({
    ...edit,
    quantity: said.length > 1 ? edit.quantity : unclear.quantity,
    fields: { ...unclear.fields, ...edit.fields },
    without: [...new Set([...(unclear.without ?? []), ...(edit.without ?? [])])],
  }));
  if (!first) return commands;
  const more = [...others, ...adds.filter((edit) => !which.includes(edit) && edit.among.length === 1)];
  return [settled(first), ...more.map((edit) => byCode("edit", text, { slot, edit }))];
}

/** "And a Coke, that's all". */
export function withLastEdit(commands: readonly DialogCommand[], parts: readonly Part[]): DialogCommand[] {
  const last = parts.some(endsList) ? commands.findLast(({ type }) => type === "edit") : undefined;
  return commands.map((each) => (each === last && each.type === "edit" ? { ...each, isLast: true } : each));
}
