// A journal in a few lines: what each side said, and what the agent asked of its services.

import type { Command } from "../../call/events.ts";
import type { JournalEntry } from "../../runtime/records.ts";
import { seconds } from "../timeline.ts";
import { describeCall } from "./behaviour.ts";
import { Heard, type Playing } from "./heard.ts";
import { commandsOf, type JournalStep, stepsOf } from "./recording.ts";

/** A tool's whole reply is in the journal. */
const MOST_REPLY_CHARACTERS = 120;

type Row = readonly [who: string, what: string];

/** Up to the entry `before`. */
export function journalTimeline(journal: readonly JournalEntry[], before = Infinity): string[] {
  const heard = new Heard();
  /** A sentence is shown where it began, but how much of it was heard is known only later. */
  const rows: { atMs: number; row: Row | Playing }[] = [];
  const shown = new Set<Playing>();
  const tools = new Map<string, string>();
  let modelText = "";
  let isDegraded = false;

  for (const step of stepsOf(journal)) {
    const { atMs, event, lines } = step;
    const add = (row: Row | Playing | undefined) => row && step.index < before && rows.push({ atMs, row });
    if (event.type === "model.text") modelText += event.text;
    add(eventRow(event, tools, modelText));
    const { cut } = heard.take(step);
    for (const command of commandsOf(lines)) {
      if (command.type === "tool.request") tools.set(command.id, command.call.tool);
      if (command.type === "model.request") modelText = "";
      if (command.type === "speech.clear" && cut.length) add(["agent", "(stops)"]);
      if (command.type !== "line.hangUp" || event.type !== "line.closed") add(commandRow(command));
    }
    const [sounding] = heard.playing;
    if (sounding && !shown.has(sounding)) add(sounding);
    if (sounding) shown.add(sounding);
    const active = lines
      .find((line) => line.kind === "state")
      ?.body.active.find((name) => name.startsWith("live.line."));
    if (active && active.includes("degraded") !== isDegraded) {
      isDegraded = !isDegraded;
      add(["line", isDegraded ? "is treated as degraded" : "has recovered"]);
    }
  }
  return rows.map(({ atMs, row }) => {
    const [who, what] = "text" in row ? ["agent", sentenceOf(row)] : row;
    return `${seconds(atMs).padStart(9)}  ${who.padEnd(7)} ${what}`;
  });
}

function sentenceOf({ text, heardChars }: Playing): string {
  const rest = text.slice(heardChars).trim();
  return rest ? `${text.slice(0, heardChars)} [not heard: ${rest}]`.trim() : text;
}

function eventRow(event: JournalStep["event"], tools: ReadonlyMap<string, string>, modelText: string): Row | undefined {
  switch (event.type) {
    case "transcript.ready":
      return ["stt", event.text.trim() ? `"${event.text.trim()}"` : "(no words)"];
    case "transcript.failed":
      return ["stt", `failed: ${event.cause}`];
    case "caller.key":
      return ["caller", `(presses ${event.key})`];
    case "line.closed":
      return ["caller", "(hangs up)"];
    case "model.done": {
      const calls = event.toolCalls.map((call) => `asks for ${call.name} ${call.arguments}`);
      return ["model", [...(modelText ? [`"${modelText.trim()}"`] : []), ...calls].join(", ") || "(nothing)"];
    }
    case "tool.settled": {
      const { result } = event;
      const reply = JSON.stringify(result.status === "done" ? result.value : result.error);
      const shown = reply.length > MOST_REPLY_CHARACTERS ? `${reply.slice(0, MOST_REPLY_CHARACTERS)}…` : reply;
      return ["tool", `${tools.get(event.id)} ${result.status}: ${shown}`];
    }
    case "line.fault":
    case "speech.failed":
    case "inbox.failed":
      return ["fault", `${event.type}: ${event.cause}`];
    case "engine.fault":
    case "server.stopping":
      return ["fault", event.type];
    default:
      return undefined;
  }
}

function commandRow(command: Command): Row | undefined {
  switch (command.type) {
    case "turn.committed":
      return ["caller", command.words || "(nothing)"];
    case "model.request":
      return ["model", "is asked"];
    case "tool.request":
      return ["tool", describeCall(command.call)];
    case "tool.discarded":
      return ["tool", `${describeCall(command.call)} is discarded`];
    case "tool.abort":
      return ["tool", "has taken too long"];
    case "inbox.add":
      return ["inbox", `${command.entry.kind}: ${command.entry.text}`];
    case "call.fault":
      return ["fault", command.cause];
    case "line.hangUp":
      return ["agent", "(hangs up)"];
    default:
      return undefined;
  }
}
