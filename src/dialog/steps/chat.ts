// Open conversation. The model proposes tool calls, and this step decides whether and how they run.
import { Ajv } from "ajv";
import type { Conversation } from "../conversation.ts";
import { giveUp, markHome } from "../flow.ts";
import { generate, loopOf, startLoop, updateLoop } from "../model-loop.ts";
import { chatBrief, FINISH_TOOL, PERSON_TOOL, schemaOf } from "../prompt.ts";
import { listen, mustGiveUp, OPEN_ENDED, pose, verdictOf, YES_NO } from "../question.ts";
import type { ChatStep, Json, JsonObject, Tool } from "../script.ts";
import type { Reply } from "../state.ts";
import { holds } from "../template.ts";
import { lookUp, mayLookUp } from "../unplaced.ts";
import type { ModelToolCall, ToolResult } from "../work.ts";
import { beginWrite, earlierWrite, tellOutcome } from "../writes.ts";

const ajv = new Ajv({ coerceTypes: true, useDefaults: true, removeAdditional: true, strict: false, logger: false });
const schemas = new WeakMap<Tool, JsonObject>();

export function enterChat(talk: Conversation, step: ChatStep): void {
  markHome(talk);
  tellOutcome(talk);
  const { served, proposed, misses } = talk.progress;
  talk.note({ served: true });
  if (proposed) return pose(talk, talk.script.tools[proposed.tool]?.confirm ?? "", YES_NO, proposed.args);
  if (misses) return pose(talk, talk.phrase("sayAgain"), OPEN_ENDED);
  if (served || talk.state.reply.length) return listen(talk, OPEN_ENDED);
  startLoop(talk);
  generate(talk, chatBrief(talk, step));
}

export function hearChat(talk: Conversation, step: ChatStep, reply: Reply): void {
  const { proposed } = talk.progress;
  if (proposed && verdictOf(talk, reply)) {
    if (!reply.answers) return;
    const fillers = talk.fillers(talk.script.tools[proposed.tool]?.filler, "writeFiller", proposed.args);
    talk.move = { type: "write", call: beginWrite(talk, proposed), fillers };
    return;
  }
  if (proposed) {
    // The refusal goes before the caller's words, which are what the model has to answer.
    const { history } = talk.state;
    talk.update({ history: history.slice(0, -1) });
    answerCall(talk, { error: "The caller did not agree, so nothing was done." });
    talk.update({ history: [...talk.state.history, ...history.slice(-1)] });
  }
  talk.reset({ served: true });
  if (mustGiveUp(talk)) return giveUp(talk);
  if (mayLookUp(talk, reply)) return lookUp(talk, reply);
  talk.note({ unplaced: reply });
  generate(talk, chatBrief(talk, step));
}

/** Runs the model's next tool call. When none is left, the model sees their results. */
export function runCalls(talk: Conversation, step: ChatStep): void {
  const [next] = loopOf(talk).calls;
  if (!next) return generate(talk, chatBrief(talk, step));
  const tool = step.tools?.includes(next.name) ? talk.script.tools[next.name] : undefined;
  if (!tool && next.name === FINISH_TOOL) return talk.next();
  if (!tool && next.name === PERSON_TOOL) return talk.pushFlow("aside", "person");
  const checked = tool ? argumentsOf(talk, tool, next) : "There is no such tool.";
  if (!tool || typeof checked === "string") {
    answerCall(talk, { error: checked });
    return runCalls(talk, step);
  }
  const call = { tool: next.name, args: checked };
  if (tool.effect === "read") {
    talk.move = { type: "read", call, fillers: talk.fillers(tool.filler, "readFiller", checked), isForModel: true };
    return;
  }
  const earlier = earlierWrite(talk.state, call)?.result;
  if (earlier?.status !== "done") return talk.note({ proposed: call });
  answerCall(talk, { alreadyDone: true, result: earlier.value });
  runCalls(talk, step);
}

export function takeChatResult(talk: Conversation, step: ChatStep, result: ToolResult): void {
  const { proposed } = talk.progress;
  answerCall(talk, result.status === "done" ? result.value : { outcome: result.status, error: { ...result.error } });
  if (!proposed) return runCalls(talk, step);
  // The outcome of a write is told by a template, never by the model.
  const done = talk.script.tools[proposed.tool]?.done;
  if (result.status === "done" && done) {
    talk.say(done, "outcome", { ...proposed.args, result: result.value });
    talk.update({ untold: null });
  }
  tellOutcome(talk);
  talk.note({ proposed: undefined });
  if (loopOf(talk).calls.length) runCalls(talk, step);
  else pose(talk, talk.phrase("anythingElse"), OPEN_ENDED);
}

function answerCall(talk: Conversation, result: Json): void {
  const [call, ...calls] = loopOf(talk).calls;
  if (call) talk.remember({ role: "tool", call, result: JSON.stringify(result) });
  updateLoop(talk, { calls });
}

/** The arguments, or what is wrong with them. */
function argumentsOf(talk: Conversation, tool: Tool, call: ModelToolCall): JsonObject | string {
  let args: JsonObject;
  try {
    args = JSON.parse(call.arguments || "{}");
  } catch {
    return "The arguments are not valid JSON.";
  }
  // ajv compiles once for each schema object.
  const schema = schemas.get(tool) ?? schemaOf(tool.parameters);
  schemas.set(tool, schema);
  if (!ajv.validate(schema, args)) return ajv.errorsText(ajv.errors, { dataVar: "arguments" });
  return !tool.requires || holds(tool.requires, talk.scope()) ? args : "This tool may not be used yet.";
}
