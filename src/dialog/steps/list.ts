// A question that takes several answers, each with its fields.
import { type Edit, type Item, tidied } from "../../language/index.ts";
import type { Option } from "../../language/types.ts";
import type { Conversation } from "../conversation.ts";
import { applies, closeList, itemsIn, linesIn, menuOf, storeItems } from "../list.ts";
import { askWhich, failQuestion, OPEN_ENDED, pose, spendTry } from "../question.ts";
import type { ListStep } from "../script.ts";
import { fill, volunteer } from "../slots.ts";
import { holds } from "../template.ts";
import type { Handler } from "./handler.ts";

export const list: Handler<ListStep> = {
  enter(talk, step) {
    const menu = menuOf(talk, step);
    if (!menu.options.length) return failQuestion(talk, step.failed);
    const [unclear] = talk.state.task.unclear ?? [];
    if (unclear) return askWhich(talk, optionsIn(talk, step, unclear));
    const items = itemsIn(talk, step).map((item) => withDefaults(step, item));
    if (items.length) storeItems(talk, step, tidied(items));
    const lacking = lackingField(talk, step);
    if (lacking) {
      const { options = [], ask = "" } = menu.fields[lacking.name] ?? {};
      return pose(talk, ask, { expect: "choice", options }, { item: linesIn(talk, step)[lacking.line] ?? null });
    }
    if (!items.length) return pose(talk, step.ask, OPEN_ENDED);
    if (talk.progress.partial) return pose(talk, talk.phrase("whatElse"), OPEN_ENDED);
    if (talk.state.task.volunteered.includes(step.into))
      return pose(talk, step.again ?? talk.phrase("anythingElse"), OPEN_ENDED);
    accept(talk, step);
  },

  question(talk, step) {
    const { unclear: [unclear] = [], focus } = talk.state.task;
    const lacking = unclear ? undefined : lackingField(talk, step);
    const list = {
      menu: menuOf(talk, step),
      items: itemsIn(talk, step),
      focus: lacking?.line ?? focus,
      asked: lacking?.name,
    };
    return {
      kind: "list",
      slot: { name: step.into, expectation: OPEN_ENDED, list },
      ...(unclear && { unclear, choices: optionsIn(talk, step, unclear) }),
    };
  },

  /** There is more to come. */
  yes: (talk) => talk.note({ partial: "yes" }),

  no(talk, step) {
    const { unclear } = talk.state.task;
    if (unclear?.length) return talk.updateTask({ unclear: unclear.slice(1) });
    if (!linesIn(talk, step).length) return void spendTry(talk);
    talk.note({ partial: undefined });
    closeList(talk, step.into);
  },
};

function accept(talk: Conversation, step: ListStep): void {
  const lines = linesIn(talk, step);
  if (step.valid === undefined || holds(step.valid, talk.scope())) {
    fill(talk, step, step.into, lines);
    return talk.next();
  }
  talk.say(step.invalid ?? talk.phrase("invalid"));
  volunteer(talk, step.into, lines);
  spendTry(talk);
}

function withDefaults({ fields = {} }: ListStep, item: Item): Item {
  const defaults = Object.entries(fields).flatMap(([name, field]) =>
    field.default !== undefined && applies(field, item) ? [[name, field.default]] : [],
  );
  return { ...item, fields: { ...Object.fromEntries(defaults), ...item.fields } };
}

/** The first line that lacks a field which has a question. */
function lackingField(talk: Conversation, step: ListStep): { line: number; name: string } | undefined {
  const asked = Object.entries(step.fields ?? {}).filter(([, { ask }]) => ask);
  return itemsIn(talk, step).flatMap((item, line) =>
    asked.flatMap(([name, field]) => (applies(field, item) && !(name in item.fields) ? { line, name } : [])),
  )[0];
}

/** What an unclear edit could mean: items of the menu, or lines of the list by their place. */
function optionsIn(talk: Conversation, step: ListStep, edit: Edit): Option[] {
  const { options } = menuOf(talk, step);
  if (edit.type === "add") return options.filter(({ value }) => edit.among.includes(value));
  const lines = linesIn(talk, step);
  return edit.lines.map((line) => ({ value: `#${line}`, label: String(lines[line]?.text) }));
}
