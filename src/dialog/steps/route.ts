import { asksForMore, bestMatch, isBackchannel, wordsOf } from "../../language/index.ts";
import type { Conversation } from "../conversation.ts";
import { markHome, startTask } from "../flow.ts";
import { takeMentions } from "../mentions.ts";
import { generate, startLoop } from "../model-loop.ts";
import { describe, routerBrief, routerToolName } from "../prompt.ts";
import {
  miss,
  nextOffer,
  OPEN_ENDED,
  offer,
  pose,
  type Reply,
  refuse,
  verdictOf,
  wantsClosedQuestions,
} from "../question.ts";
import type { RouteStep } from "../script.ts";
import type { Turn } from "../state.ts";
import { localize } from "../text.ts";
import type { ModelToolCall } from "../work.ts";

/** A longer "no" or "yes" has a request in it, which is for the model to place. */
const LONGEST_VERDICT_WORDS = 6;

export function enterRoute(talk: Conversation, step: RouteStep): void {
  markHome(talk);
  const { served, misses } = talk.progress;
  const flows = step.route.map((name) => ({ value: name, label: describe(talk, name) }));
  const flow = wantsClosedQuestions(talk) && (!served || misses > 0) && nextOffer(talk, flows);
  if (flow) return offer(talk, flow, step.closedQuestion ?? talk.phrase("closedRoute"));
  talk.note({ offer: undefined });
  pose(talk, served ? (step.again ?? talk.phrase("anythingElse")) : step.ask, OPEN_ENDED);
}

export function hearRoute(talk: Conversation, step: RouteStep, reply: Reply): void {
  const { offer: offered, served } = talk.progress;
  const isBare = wordsOf(reply.text).length <= LONGEST_VERDICT_WORDS && !asksForMore(reply.text, talk.state.language);
  const verdict = isBare ? verdictOf(talk, reply) : null;
  const byKey = offered ? undefined : step.route[Number(reply.text) - 1];
  const fitting = reply.keyed ? byKey : matchFlow(talk, reply, step.route);
  if (fitting) return route(talk, fitting, reply);
  if (offered && verdict !== null) {
    if (reply.answers && verdict) route(talk, String(offered.value), reply);
    else if (reply.answers) refuse(talk, offered);
  } else if (served && verdict === true) {
    talk.reset();
  } else if (served && (verdict === false || isBackchannel(reply.text, talk.state.language))) {
    if (reply.answers) talk.next();
  } else if (talk.script.hasModel && !reply.keyed) {
    startLoop(talk);
    generate(talk, routerBrief(talk, step));
  } else if (reply.answers) {
    miss(talk);
  } else talk.update({ lastTurn: "misunderstood" });
}

/** The model may start a flow that the router lists. If it only spoke, that was its answer. */
export function routeByModel(talk: Conversation, step: RouteStep, calls: readonly ModelToolCall[]): void {
  const chosen = step.route.find((name) => calls.some((call) => call.name === routerToolName(name)));
  const words = talk.state.history.findLast((entry) => entry.role === "caller")?.text ?? "";
  if (chosen) return route(talk, chosen, { text: words, keyed: false });
  if (!talk.progress.model?.sentences) return miss(talk);
  const hasAsked = talk.state.reply.at(-1)?.text.endsWith("?");
  talk.reset(hasAsked ? { standing: { heard: true, patient: false } } : { served: true });
}

export function matchFlow(talk: Conversation, { text }: Turn, names: readonly string[]): string | null {
  const { language } = talk.state;
  const candidates = names.map((name) => {
    const examples = localize(talk.script.flows[name]?.examples ?? [], language, talk.script).value;
    return { name, phrases: [describe(talk, name), ...examples] };
  });
  return bestMatch(text, candidates, language);
}

function route(talk: Conversation, name: string, turn: Pick<Turn, "text" | "keyed">): void {
  talk.reset({ served: true });
  startTask(talk, name);
  takeMentions(talk, turn);
}
