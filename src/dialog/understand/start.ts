// The commands for one request: start its flow with the values that came with it, ask which is meant, or decline.
import { bookingIn, candidatesIn } from "../../language/index.ts";
import type { Expect, Value } from "../../language/types.ts";
import { byCode, type DialogCommand } from "../commands/command.ts";
import { withLastEdit } from "./edits.ts";
import { valuesFor } from "./mentions.ts";
import { is, isAddition, isRevision, type Part, textOf } from "./parts.ts";
import type { Request } from "./requests.ts";
import type { Scene, SceneFlow } from "./scene.ts";
import type { Sorted } from "./sorting.ts";
import { wishesIn } from "./wishes.ts";

export function startOf(request: Request, sorted: Sorted, scene: Scene): DialogCommand[] {
  const { part, flows, isSure } = request;
  const { text: words } = part;
  const [flow] = flows;
  const own = sorted.valuePartsOf(request);
  if (!flow) return [byCode(scene.written ? "undo" : "decline", words, {})];
  if (!isSure)
    return [byCode("choose", words, { among: flows.map(({ name }) => name) }), byCode("keep", textOf(own), {})];

  const { told } = scene.question;
  const all = told ? [{ ...part, text: told, link: undefined, match: undefined }, ...own] : own;
  const existing: Existing = flow.action && flow.action !== "book" ? existingIn(all, scene) : {};
  const old = flow.oldSlots.flatMap(({ name: slot, expectation: { expect } }) => {
    const value = expect === "date" ? existing.day : expect === "time" ? existing.time : undefined;
    return value === undefined ? [] : byCode("set", words, { slot, value });
  });
  const values = valuesFor(wishesIn(all, flow.slots, scene, request), flow.slots, scene, textOf(all));
  const start = byCode("start", words, {
    flow: flow.name,
    with: [...old, ...withLastEdit(values, sorted.parts)],
    ...(Object.keys(existing).length > 0 && { existing }),
  });
  return replaces(flow, part, sorted.parts, scene) ? [byCode("drop", words, {}), start] : [start];
}

/** The flow is wanted instead of the one in hand, and not as well. */
function replaces(flow: SceneFlow, part: Part, parts: readonly Part[], { flows, isAtRest }: Scene): boolean {
  const running = flows.find(({ isRunning, isAnytime }) => isRunning && !isAnytime);
  if (!running || isAtRest || flow.isAnytime || flow.action === "hours" || isAddition(part) || part.asksForFact)
    return false;
  if (parts.some((each) => is(each, "no") || isRevision(each))) return true;
  return flow.action === "cancel" ? running.action !== undefined : flow.action === "move" && running.action === "book";
}

type Existing = { day?: Value; time?: Value };

/** The day and time of the booking that the caller speaks of, or else has just made. */
function existingIn(parts: readonly Part[], { locale, written }: Scene): Existing {
  const told = parts.flatMap(({ text }) => bookingIn(text, locale.language)?.told ?? []).join(" ");
  const only = (expect: Expect) => candidatesIn(told, { expect }, locale).find((_, __, all) => all.length === 1);
  const [day, time] = [only("date") ?? written?.day, only("time") ?? written?.time];
  return { ...(day !== undefined && { day }), ...(time !== undefined && { time }) };
}
