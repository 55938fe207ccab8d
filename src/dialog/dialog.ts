// The flow interpreter: (state, input) → (state with its next move, sentences to say).

import { isBackchannel, requestIn } from "../language/index.ts";
import { resumeOpenAnswer } from "./continuation.ts";
import { Conversation } from "./conversation.ts";
import { beginErrand } from "./errand.ts";
import { handOff, hangUp, leaveFrame, recoverFromHandoff, sayGoodbye } from "./flow.ts";
import { hasReached } from "./history.ts";
import { flushText, generate, isRambling, loopOf, MOST_ROUNDS, takeText, updateLoop } from "./model-loop.ts";
import { chatBrief } from "./prompt.ts";
import { miss, noteTalkedOver } from "./question.ts";
import { repeat, takeRequest, takeSilence } from "./requests.ts";
import type { Script, Step } from "./script.ts";
import { standInWords } from "./secrets.ts";
import type { DialogState, Input, Reply, Sentence, Situation, Turn } from "./state.ts";
import { enterAsk, hearAsk } from "./steps/ask.ts";
import { enterCall, hearCall, takeCallResult } from "./steps/call.ts";
import { enterChat, hearChat, runCalls, takeChatResult } from "./steps/chat.ts";
import { branch, done, end, redo, run, say, set } from "./steps/control.ts";
import { enterTransfer, notify, sms, takeTransferResult } from "./steps/outreach.ts";
import { enterRelay, takeRelayed } from "./steps/relay.ts";
import { enterRoute, hearRoute } from "./steps/route.ts";
import { languageOf } from "./text.ts";
import { takeFindings, takeProposal } from "./unplaced.ts";
import { KNOWLEDGE_TOOL, type ModelToolCall, type ToolResult } from "./work.ts";
import { settleWrite } from "./writes.ts";

/** A flow that takes this many steps without needing anything is going round in circles. */
const MOST_STEPS_IN_A_ROW = 2000;
/** A goodbye that has been stopped this often is not stopped again. */
const MOST_GOODBYES = 2;

export function initialDialog(script: Script): DialogState {
  return {
    move: { type: "end" },
    language: script.languages[0],
    stack: [],
    task: { id: 0, slots: {}, volunteered: [], trail: [], redone: {} },
    history: [],
    reply: [],
    owed: [],
    untold: null,
    writes: [],
    outcomes: [],
    secrets: [],
    notes: [],
    home: null,
    lastTurn: "understood",
    counts: { sentences: 0, tasks: 0, giveUps: 0, goodbyes: 0 },
  };
}

export function advance(
  script: Script,
  situation: Situation,
  state: DialogState,
  input: Input,
): { state: DialogState; said: readonly Sentence[]; entered: readonly Step[] } {
  const talk = new Conversation(script, situation, state);
  const entered: Step[] = [];
  try {
    take(talk, input);
    for (let steps = 0; !talk.move; steps++) {
      if (steps > MOST_STEPS_IN_A_ROW) throw new Error(`flow "${talk.frame.flow ?? script.start}" never stops`);
      const { step } = talk;
      if (step) {
        entered.push(step);
        enter(talk, step);
      } else leaveFrame(talk);
    }
    return { state: { ...talk.state, move: talk.move }, said: talk.said, entered };
  } catch (error) {
    const cause = error instanceof Error ? error.message : String(error);
    const { history, counts } = state;
    return {
      state: { ...talk.state, history, counts, move: { type: "fail", cause } },
      said: [],
      entered: [...new Set(entered)],
    };
  }
}

function enter(talk: Conversation, step: Step): void {
  if ("say" in step) say(talk, step);
  else if ("route" in step) enterRoute(talk, step);
  else if ("ask" in step) enterAsk(talk, step);
  else if ("call" in step) enterCall(talk, step);
  else if ("chat" in step) enterChat(talk, step);
  else if ("relay" in step) enterRelay(talk);
  else if ("if" in step) branch(talk, step);
  else if ("set" in step) set(talk, step);
  else if ("redo" in step) redo(talk, step);
  else if ("run" in step) run(talk, step);
  else if ("notify" in step) notify(talk, step);
  else if ("sms" in step) sms(talk, step);
  else if ("handoff" in step && step.handoff === "transfer") enterTransfer(talk, step);
  else if ("handoff" in step) handOff(talk, step.handoff);
  else if ("done" in step) done(talk, step);
  else end(talk, step);
}

/** Whatever does not set a move leaves the step in hand to be entered again. */
function take(talk: Conversation, input: Input): void {
  if (input.type !== "start" && talk.step && "relay" in talk.step) return takeRelayed(talk, input);
  switch (input.type) {
    case "start":
      if (input.errand?.language) talk.update({ language: input.errand.language });
      if (input.isRecorded) talk.say(talk.phrase("recordingNotice"), "protected");
      // "Say that again" does not mean the notice.
      talk.update({ reply: [] });
      return input.errand ? beginErrand(talk, input.errand) : talk.pushFlow("task", talk.script.start);
    case "turn":
      return takeTurn(talk, input);
    case "silence":
      talk.note({ standing: undefined });
      return takeSilence(talk);
    case "unclear":
      talk.note({ standing: undefined });
      return miss(talk);
    case "fault":
      return takeFault(talk, input.service === "voice");
    case "model.text":
      takeText(talk, input.text);
      if (isRambling(talk)) return takeProposal(talk, []);
      talk.move = talk.state.move;
      return;
    case "model.done":
      return takeModelDone(talk, input.toolCalls);
    case "tool.result":
      return takeResult(talk, input.result);
    case "transfer.result":
      return takeTransferResult(talk, input.wasTaken);
    case "handoff.failed":
      return recoverFromHandoff(talk);
  }
}

function takeTurn(talk: Conversation, turn: Turn): void {
  const before = talk.state;
  const { move, reply: lastReply, language } = before;
  const spoken = turn.keyed ? language : languageOf(turn.text, language, talk.script);
  talk.update({ reply: [], lastTurn: "understood", language: spoken, openAnswer: undefined });
  talk.hasSwitched = spoken !== language;
  const reply = { ...turn, answers: move.type === "listen" && hasReached(turn.began, move.essential) };
  talk.note({ standing: undefined, silences: 0 });
  const isPrivate = move.type === "listen" && move.isPrivate;
  const text = isPrivate ? standInWords(turn.text, turn.keyed, move.expectation, talk.locale) : turn.text;
  talk.remember({ role: "caller", text });
  payWhatIsOwed(talk);
  const whole = resumeOpenAnswer(talk, turn, before);
  if (whole) return hear(talk, { ...turn, text: whole, answers: true });
  if (move.type === "end" || move.type === "handoff") return takeWordsOverGoodbye(talk, reply);
  if (takeRequest(talk, reply, lastReply)) return;
  const { frame } = talk;
  hear(talk, reply);
  if (!reply.answers && !talk.move && talk.frame === frame) noteTalkedOver(talk);
}

function hear(talk: Conversation, reply: Reply): void {
  const { step } = talk;
  if (!step) return;
  if ("route" in step) hearRoute(talk, step, reply);
  else if ("ask" in step) hearAsk(talk, step, reply);
  else if ("call" in step) hearCall(talk, step, reply);
  else if ("chat" in step) hearChat(talk, step, reply);
}

function payWhatIsOwed(talk: Conversation): void {
  for (const sentence of talk.state.owed) talk.utter(sentence, sentence.kind);
  talk.update({ owed: [] });
}

function takeWordsOverGoodbye(talk: Conversation, reply: Reply): void {
  const { home, language, errand } = talk.state;
  const request = requestIn(reply.text, language);
  if (errand?.isMachine || request === "goodbye" || isBackchannel(reply.text, language)) return hangUp(talk);
  if (talk.count("goodbyes") > MOST_GOODBYES) return sayGoodbye(talk);
  if (!home) {
    talk.update({ stack: talk.state.stack.slice(0, 1).map((frame) => ({ ...frame, index: frame.steps.length })) });
    return talk.pushFlow("aside", "after-goodbye");
  }
  talk.update(home);
  talk.reset({ served: true });
  if (request !== "stop" && request !== "hold") hear(talk, reply);
}

function takeFault(talk: Conversation, wasVoice: boolean): void {
  const { move, reply } = talk.state;
  talk.update({ reply: [], lastTurn: "misunderstood" });
  talk.note({ standing: undefined });
  if (wasVoice) {
    payWhatIsOwed(talk);
    const { history } = talk.state;
    const isHeard = ({ id }: Sentence) =>
      history.some((entry) => entry.role === "agent" && entry.id === id && !entry.cut);
    repeat(
      talk,
      reply.filter((sentence) => !isHeard(sentence)),
    );
    if (move.type !== "listen" && move.type !== "generate") talk.move = move;
    // A chat has no question of its own to ask again.
    const isSpeechless = move.type === "listen" && !talk.said.length && talk.step !== undefined && "chat" in talk.step;
    if (move.type !== "generate" && !isSpeechless) return;
  }
  if (move.type === "end" || move.type === "handoff") return hangUp(talk);
  // In a chat, a miss is what makes the agent ask the caller to say it again.
  if (talk.step && "chat" in talk.step) talk.note({ misses: 1 });
  talk.pushFlow("aside", "trouble");
}

function takeModelDone(talk: Conversation, calls: readonly ModelToolCall[]): void {
  flushText(talk);
  const { step } = talk;
  if (!step || !("chat" in step)) return takeProposal(talk, calls);
  const { rounds, sentences } = loopOf(talk);
  if (calls.length && rounds < MOST_ROUNDS) {
    updateLoop(talk, { calls });
    return runCalls(talk, step);
  }
  if (sentences) return;
  updateLoop(talk, { wasEmpty: true });
  generate(talk, chatBrief(talk, step));
}

function takeResult(talk: Conversation, result: ToolResult): void {
  const { move } = talk.state;
  if (move.type === "read" && move.call.tool === KNOWLEDGE_TOOL) {
    const reply = takeFindings(talk, result);
    return reply && hear(talk, reply);
  }
  if (move.type === "write") talk.update(settleWrite(talk.state, result));
  const { step } = talk;
  if (step && "call" in step) takeCallResult(talk, step, result);
  else if (step && "chat" in step) takeChatResult(talk, step, result);
}
