// Words that the step in hand cannot place go to the knowledge, then to the model, then up the ladder.
import { asksForFact, isQuestion, sentencesOf, understand, withoutMarkup, wordsOf } from "../language/index.ts";
import type { Conversation } from "./conversation.ts";
import { expectationOf } from "./expectation.ts";
import { anytimeFlows, isWrappingUp, siblingFlows, startTask } from "./flow.ts";
import { takeMentions } from "./mentions.ts";
import { generate, loopOf, startLoop, updateLoop } from "./model-loop.ts";
import { ANSWER_TOOL, placingBrief, routerToolName } from "./prompt.ts";
import { miss } from "./question.ts";
import { matchFlow } from "./routing.ts";
import type { AskStep } from "./script.ts";
import type { Reply } from "./state.ts";
import { languageOf } from "./text.ts";
import { isAsk } from "./walk.ts";
import { type Findings, KNOWLEDGE_TOOL, type ModelToolCall, type ToolResult } from "./work.ts";

const NOTHING_FOUND: Findings = { answer: null, passages: [] };

const isAtRouter = ({ step }: Conversation) => step !== undefined && "route" in step;

function takesAnyWords(talk: Conversation): boolean {
  const { step } = talk;
  return step !== undefined && isAsk(step) && ["open_ended", "short_value"].includes(expectationOf(talk, step).expect);
}

function mayConsult(talk: Conversation, reply: Reply): boolean {
  const { step } = talk;
  return !reply.keyed && !isWrappingUp(talk) && !(step && isAsk(step) && step.private);
}

export const mayLookUp = (talk: Conversation, reply: Reply) =>
  talk.script.hasKnowledge === true && !reply.findings && mayConsult(talk, reply);

export function lookUp(talk: Conversation, reply: Reply): void {
  const call = { tool: KNOWLEDGE_TOOL, args: { question: reply.text, language: talk.state.language } };
  talk.note({ unplaced: reply });
  talk.move = { type: "read", call, fillers: talk.fillers(undefined, "readFiller") };
}

/** "What time do you close on Saturday?" names a day without choosing it, so it is looked up before it is read. */
export function takeFactQuestion(talk: Conversation, reply: Reply): boolean {
  if (!mayConsult(talk, reply) || !asksForFact(reply.text, talk.state.language)) return false;
  const isFree = takesAnyWords(talk);
  // A question may well be the message.
  if (isFree && talk.isWithin(({ flow }) => flow === "take-message")) return false;
  if (!isFree && takeSibling(talk, reply)) return true;
  if (!mayLookUp(talk, reply)) return false;
  lookUp(talk, reply);
  return true;
}

/** In the middle of one flow the caller asks for another. It runs, and the first then goes on. */
function takeSibling(talk: Conversation, reply: Reply): boolean {
  const name = isAtRouter(talk) ? null : matchFlow(talk, reply, siblingFlows(talk), true);
  if (!name) return false;
  startTask(talk, name, true);
  takeMentions(talk, reply);
  return true;
}

/** Gives the caller's words back if the step is to hear them again. A search that failed has found nothing. */
export function takeFindings(talk: Conversation, result: ToolResult): Reply | undefined {
  const { step, progress } = talk;
  const findings = result.status === "done" ? (result.value as Findings) : NOTHING_FOUND;
  const reply = progress.unplaced && { ...progress.unplaced, findings };
  if (!reply || (step && "chat" in step)) return reply;
  if (talk.script.hasModel && findings.passages.length && !takesAnyWords(talk)) askModel(talk, reply);
  else if (findings.answer) sayAnswer(talk, findings.answer);
  else return reply;
}

export function takeUnplaced(talk: Conversation, reply: Reply): void {
  if (mayConsult(talk, reply) && takeSibling(talk, reply)) return;
  const isAsking = isQuestion(reply.text, talk.state.language);
  if (mayLookUp(talk, reply) && (isAsking || isAtRouter(talk) || wordsOf(reply.text).length > 2)) lookUp(talk, reply);
  else if (talk.script.hasModel && mayConsult(talk, reply) && (isAsking || isAtRouter(talk) || fillable(talk)))
    askModel(talk, reply);
  else giveNoAnswer(talk, reply);
}

/** Consent is never the model's to give. */
function fillable(talk: Conversation): AskStep | undefined {
  const { step, progress } = talk;
  return step && isAsk(step) && !progress.offer && expectationOf(talk, step).expect !== "yes_no" ? step : undefined;
}

function startableFlows(talk: Conversation): string[] {
  const { step } = talk;
  return [...new Set([...(step && "route" in step ? step.route : []), ...anytimeFlows(talk)])];
}

function askModel(talk: Conversation, reply: Reply): void {
  const passages = reply.findings?.passages ?? [];
  const step = fillable(talk);
  const facts = Object.entries(talk.script.data).map(([name, value]) => `${name}: ${JSON.stringify(value)}`);
  const maySpeak = passages.length > 0 || isAtRouter(talk) || isQuestion(reply.text, talk.state.language);
  talk.note({ unplaced: reply });
  startLoop(talk);
  updateLoop(talk, { isMuted: !maySpeak, sources: [...passages.map(({ text }) => text), ...facts] });
  generate(
    talk,
    placingBrief(talk, { flows: startableFlows(talk), wanted: step && expectationOf(talk, step), passages }),
  );
}

/** The model may start a flow or propose an answer, which is read back. If it only spoke, that was its answer. */
export function takeProposal(talk: Conversation, calls: readonly ModelToolCall[]): void {
  const { unplaced: reply, refused } = talk.progress;
  if (!reply) return;
  const flow = startableFlows(talk).find((name) => calls.some((call) => call.name === routerToolName(name)));
  if (flow) return startFlow(talk, flow, reply);
  if (loopOf(talk).sentences) {
    const hasAsked = talk.state.reply.at(-1)?.text.endsWith("?");
    if (isAtRouter(talk)) talk.reset(hasAsked ? { standing: { heard: true, patient: false } } : { served: true });
    return;
  }
  const value = reply.answers ? proposedValue(talk, calls) : null;
  if (value !== null && !refused?.includes(value)) talk.note({ guesses: [value] });
  else if (reply.findings?.answer) sayAnswer(talk, reply.findings.answer);
  else giveNoAnswer(talk, reply);
}

function proposedValue(talk: Conversation, calls: readonly ModelToolCall[]) {
  const step = fillable(talk);
  const call = calls.find(({ name }) => name === ANSWER_TOOL);
  if (!step || !call) return null;
  try {
    const { answer = "" }: { answer?: unknown } = JSON.parse(call.arguments);
    return answer === null || typeof answer === "object"
      ? null
      : understand(String(answer), expectationOf(talk, step), talk.locale).value;
  } catch {
    return null;
  }
}

export function startFlow(talk: Conversation, name: string, reply: Pick<Reply, "text" | "keyed">): void {
  if (isAtRouter(talk)) talk.reset({ served: true, lastFlow: name });
  startTask(talk, name);
  takeMentions(talk, reply);
}

/** The files' words are text, never a template. The step then asks its question again. */
function sayAnswer(talk: Conversation, answer: string): void {
  const language = languageOf(answer, talk.state.language, talk.script);
  for (const text of sentencesOf(withoutMarkup(answer), language)) talk.utter({ text, language }, "statement");
  if (isAtRouter(talk)) talk.reset({ served: true });
}

function giveNoAnswer(talk: Conversation, reply: Reply): void {
  const wasOffered = talk.isWithin(({ flow }) => flow === "no-answer" || flow === "take-message");
  const wasConsulted = reply.findings !== undefined || talk.progress.unplaced === reply;
  if (wasConsulted && !wasOffered && isQuestion(reply.text, talk.state.language)) {
    if (isAtRouter(talk)) talk.reset({ served: true });
    talk.pushFlow("aside", "no-answer");
  } else if (reply.answers) miss(talk);
  else talk.update({ lastTurn: "misunderstood" });
}
