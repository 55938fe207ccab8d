// Puts streamed tool calls together. Compatible servers omit or reuse the index and the id, so neither is trusted alone.
import { randomUUID } from "node:crypto";
import type { ModelToolCall } from "../../dialog/work.ts";

export interface ToolCallFragment {
  index?: number | null;
  id?: string | null;
  function?: { name?: string | null; arguments?: string | null };
}

type Draft = ModelToolCall & { index: number | undefined };

export function mergeToolCalls(fragments: readonly ToolCallFragment[]): ModelToolCall[] {
  const calls: Draft[] = [];
  for (const fragment of fragments) {
    const part = {
      index: fragment.index ?? undefined,
      id: fragment.id ?? "",
      name: fragment.function?.name ?? "",
      arguments: fragment.function?.arguments ?? "",
    };
    const call = calls.findLast((earlier) => fits(part, earlier));
    if (!call || startsAnother(part, call)) {
      calls.push(part);
    } else {
      call.name ||= part.name;
      call.arguments += part.arguments;
    }
  }
  return calls.map(({ id, name, arguments: written }, i) => {
    const isUsable = id && calls.findIndex((call) => call.id === id) === i;
    return { id: isUsable ? id : `call_${randomUUID().replaceAll("-", "")}`, name, arguments: written };
  });
}

function fits(part: Draft, call: Draft): boolean {
  return (part.index === undefined || part.index === call.index) && (!part.id || part.id === call.id);
}

/** A name that is only repeated, as some servers do with each fragment, starts nothing. */
function startsAnother(part: Draft, call: Draft): boolean {
  if (!part.name || !call.name) return false;
  return part.name !== call.name || (call.arguments.endsWith("}") && part.arguments.startsWith("{"));
}
