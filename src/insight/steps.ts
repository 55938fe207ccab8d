// A flow's step in a few words.
import type { Script, Step, Text } from "../dialog/script.ts";
import { localize } from "../dialog/text.ts";
import type { GraphNode } from "./views/graph.ts";

export function describeStep(step: Step, script: Script): Omit<GraphNode, "id"> {
  const words = (text: Text) => String(localize(text, script.languages[0], script).value).trim();
  if ("say" in step) return { kind: "step", label: "say", detail: words(step.say) };
  if ("route" in step) return { kind: "question", label: "route", detail: words(step.ask), flows: [...step.route] };
  if ("ask" in step) return { kind: "question", label: `ask ${step.into}`, detail: words(step.ask) };
  if ("call" in step) return { kind: "tool", label: `call ${step.call}`, detail: step.confirm && words(step.confirm) };
  if ("chat" in step) return { kind: "question", label: "chat", detail: words(step.chat) };
  if ("relay" in step) return { kind: "question", label: "relay" };
  if ("if" in step) return { kind: "choice", label: "if", detail: step.if };
  if ("set" in step) return { kind: "step", label: `set ${Object.keys(step.set).join(", ")}` };
  if ("redo" in step) return { kind: "step", label: `redo ${step.redo}` };
  if ("run" in step) return { kind: "step", label: `run ${step.run}`, flows: [step.run] };
  if ("notify" in step) return { kind: "step", label: "notify", detail: words(step.notify) };
  if ("sms" in step) return { kind: "step", label: "sms", detail: words(step.sms) };
  if ("handoff" in step) return { kind: "step", label: `handoff ${step.handoff}` };
  return { kind: "step", label: ("done" in step ? `done ${step.done ?? ""}` : `end ${step.end ?? ""}`).trim() };
}

export const flowOf = (stepId: string) => stepId.slice(0, stepId.indexOf("."));
