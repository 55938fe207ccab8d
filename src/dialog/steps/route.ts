import { asksForMore, isBackchannel, wordsOf } from "../../language/index.ts";
import type { Conversation } from "../conversation.ts";
import { markHome } from "../flow.ts";
import { describe } from "../prompt.ts";
import { nextOffer, OPEN_ENDED, offer, pose, refuse, verdictOf, wantsClosedQuestions } from "../question.ts";
import { followedUp, matchFlow } from "../routing.ts";
import type { RouteStep } from "../script.ts";
import type { Reply } from "../state.ts";
import { startFlow, takeUnplaced } from "../unplaced.ts";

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
  const fitting = reply.keyed ? byKey : (matchFlow(talk, reply, step.route) ?? followedUp(talk, reply));
  if (fitting) return startFlow(talk, fitting, reply);
  if (offered && verdict !== null) {
    if (reply.answers && verdict) startFlow(talk, String(offered.value), reply);
    else if (reply.answers) refuse(talk, offered);
  } else if (served && verdict === true) {
    talk.reset();
  } else if (served && (verdict === false || isBackchannel(reply.text, talk.state.language))) {
    if (reply.answers) talk.next();
  } else takeUnplaced(talk, reply);
}
