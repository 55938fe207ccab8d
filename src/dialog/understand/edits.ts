// What a turn does to a list.
import { editsIn, understand } from "../../language/index.ts";
import { byCode, type DialogCommand } from "../commands/command.ts";
import { is, type Part } from "./parts.ts";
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
  const chosen = unclear && choices ? understand(text, { expect: "choice", options: choices }, locale).value : null;
  if (!unclear || chosen === null) return commands;
  if (unclear.type !== "add") {
    const lines = [unclear.lines[choices?.findIndex(({ value }) => value === chosen) ?? 0] ?? 0];
    return [byCode("edit", text, { slot, edit: { ...unclear, lines }, settles: true })];
  }
  // "A large pepperoni, and a Coke" says which, and more.
  const own = commands.find(
    (each) => each.type === "edit" && each.edit.type === "add" && each.edit.among.includes(chosen),
  );
  const said = own?.type === "edit" && own.edit.type === "add" ? own.edit : undefined;
  const edit = {
    ...unclear,
    among: [chosen],
    fields: { ...unclear.fields, ...said?.fields },
    without: [...(unclear.without ?? []), ...(said?.without ?? [])],
  };
  const more = commands.filter((each) => each !== own && each.type === "edit" && each.edit.type === "add");
  return [byCode("edit", text, { slot, edit, settles: true }), ...more];
}

/** "And a Coke, that's all". */
export function withLastEdit(commands: readonly DialogCommand[], parts: readonly Part[]): DialogCommand[] {
  const last = parts.some((part) => is(part, "goodbye")) ? commands.findLast(({ type }) => type === "edit") : undefined;
  return commands.map((each) => (each === last && each.type === "edit" ? { ...each, isLast: true } : each));
}
