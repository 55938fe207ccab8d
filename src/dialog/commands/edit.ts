// Adds to a list, changes one of its lines, or takes one off.
import { edited } from "../../language/index.ts";
import type { Conversation } from "../conversation.ts";
import { closeList, itemsIn, listStepOf, menuOf, storeItems } from "../list.ts";
import { volunteer } from "../slots.ts";
import type { CommandOfType } from "./command.ts";

export function edit(talk: Conversation, { slot, edit: wish, settles, isLast }: CommandOfType<"edit">): void {
  const step = listStepOf(talk, slot);
  if (!step) return;
  const { slots, unclear = [] } = talk.state.task;
  // A list that is begun stays open until the caller has no more to add. One that is corrected later stays closed.
  if (!(slot in slots)) volunteer(talk, slot, []);
  if (isLast) closeList(talk, slot);
  if (talk.step === step) talk.reset();
  talk.acknowledgement = "noted";
  const waiting = settles ? unclear.slice(1) : unclear;
  if ((wish.type === "add" ? wish.among : wish.lines).length > 1)
    return talk.updateTask({ unclear: [...waiting, wish] });
  const items = edited(itemsIn(talk, step), wish, menuOf(talk, step));
  storeItems(talk, step, items);
  const focus = wish.type === "add" ? items.length - 1 : wish.type === "change" ? wish.lines[0] : undefined;
  talk.updateTask({ unclear: waiting, focus });
}
