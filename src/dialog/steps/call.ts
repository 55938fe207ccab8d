import type { Conversation } from "../conversation.ts";
import { handOff } from "../flow.ts";
import { takeMentions } from "../mentions.ts";
import { pose, verdictOf, YES_NO } from "../question.ts";
import type { CallStep, JsonObject, Step, Tool } from "../script.ts";
import { fill } from "../slots.ts";
import type { Reply } from "../state.ts";
import { holds, renderObject } from "../template.ts";
import { takeFactQuestion, takeUnplaced } from "../unplaced.ts";
import type { ToolResult } from "../work.ts";
import { beginWrite, earlierWrite, tellOutcome } from "../writes.ts";

function toolOf(talk: Conversation, step: CallStep): Tool {
  const tool = talk.script.tools[step.call];
  if (!tool) throw new Error(`there is no tool named "${step.call}"`);
  return tool;
}

function defaultsOf({ parameters }: Tool): JsonObject {
  return Object.fromEntries(
    Object.entries(parameters).flatMap(([name, schema]) =>
      schema && typeof schema === "object" && "default" in schema ? [[name, schema.default]] : [],
    ),
  );
}

export function enterCall(talk: Conversation, step: CallStep): void {
  const tool = toolOf(talk, step);
  if (tool.requires && !holds(tool.requires, talk.scope())) {
    const error = { status: 403, message: `${step.call} requires ${tool.requires}` };
    return takeCallResult(talk, step, { status: "failed", error });
  }
  const call = { tool: step.call, args: { ...defaultsOf(tool), ...renderObject(step.with ?? {}, talk.scope()) } };
  if (tool.effect === "read") {
    talk.move = { type: "read", call, fillers: talk.fillers(step.filler ?? tool.filler, "readFiller", call.args) };
    return;
  }
  const earlier = earlierWrite(talk.state, call)?.result;
  if (earlier?.status === "done") return takeCallResult(talk, step, earlier);
  talk.note({ proposed: call });
  pose(talk, step.confirm ?? tool.confirm ?? "", YES_NO, step.confirm ? {} : call.args);
}

/** Words at a read-back, or while a read is under way. Unless they change something, the step runs again. */
export function hearCall(talk: Conversation, step: CallStep, reply: Reply): void {
  const { proposed } = talk.progress;
  if (proposed && takeFactQuestion(talk, reply)) return;
  if (takeMentions(talk, reply) || !proposed) return;
  const verdict = verdictOf(talk, reply);
  if (!reply.answers) return;
  if (verdict === null) return takeUnplaced(talk, reply);
  if (verdict) {
    const fillers = talk.fillers(step.filler ?? toolOf(talk, step).filler, "writeFiller", proposed.args);
    talk.move = { type: "write", call: beginWrite(talk, proposed), fillers };
    return;
  }
  if (!step.declined) talk.say(talk.phrase("writeDeclined"));
  talk.push("recovery", step.declined ?? []);
}

export function takeCallResult(talk: Conversation, step: CallStep, result: ToolResult): void {
  if (result.status === "done") {
    if (step.into) fill(talk, step, step.into, result.value);
    return talk.next();
  }
  const steps: readonly Step[] | undefined = step[result.status];
  const locals = { error: { ...result.error } };
  if (steps) return talk.push("recovery", steps, { locals });
  if (result.status === "failed") return talk.pushFlow("recovery", "tool-failed", { locals });
  tellOutcome(talk);
  handOff(talk, "callback");
}
