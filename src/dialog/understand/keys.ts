// Reads a turn that was typed on the keypad.
import { fromKeys } from "../../language/index.ts";
import { byCode, type DialogCommand } from "../commands/command.ts";
import type { Scene } from "./scene.ts";

export function readKeys(keys: string, { question, locale }: Scene): DialogCommand[] {
  const { kind, slot, offer, choices, routes, isServed, isConfirming } = question;
  const start = (flow: unknown) =>
    flow === undefined ? [] : [byCode("start", keys, { flow: String(flow), with: [] })];
  const { value: verdict } = fromKeys(keys, { expect: "yes_no" }, locale);
  const asVerdict = verdict === null ? [] : [byCode(verdict ? "yes" : "no", keys, {})];
  if (kind === "chat") return isConfirming && verdict ? asVerdict : [byCode("talk", keys, {})];
  if (kind === "route" && offer !== undefined) return verdict ? start(offer) : asVerdict;
  if (kind === "route") {
    const flow = (choices?.map(({ value }) => value) ?? routes)?.[Number(keys) - 1];
    return flow === undefined && isServed ? asVerdict : start(flow);
  }
  if (kind !== "slot" || !slot || (offer !== undefined && asVerdict.length)) return asVerdict;
  const { value, readings } = fromKeys(
    keys,
    { ...slot.expectation, options: choices ?? slot.expectation.options },
    locale,
  );
  if (value !== null)
    return [value === offer ? byCode("yes", keys, {}) : byCode("set", keys, { slot: slot.name, value })];
  return readings ? [byCode("choose", keys, { slot: slot.name, among: readings })] : [];
}
