// A question whose answer starts a flow.
import type { Conversation } from "../conversation.ts";
import { describe, markHome } from "../flow.ts";
import { askWhich, nextOffer, OPEN_ENDED, offer, pose, refuse, wantsClosedQuestions } from "../question.ts";
import type { Json, RouteStep } from "../script.ts";
import { evaluate } from "../template.ts";
import type { OwnVisit } from "../understand/scene.ts";
import type { Handler } from "./handler.ts";

export const route: Handler<RouteStep> = {
  enter(talk, step) {
    markHome(talk);
    const { served, misses } = talk.progress;
    const isClosed = wantsClosedQuestions(talk) && (!served || misses > 0);
    const flow =
      isClosed &&
      nextOffer(
        talk,
        step.route.map((name) => ({ value: name, label: describe(talk, name) })),
      );
    if (flow) return offer(talk, flow, step.closedQuestion ?? talk.phrase("closedRoute"));
    const choices = choicesOf(talk) ?? [];
    if (choices.length > 1) return askWhich(talk, choices, "whichFlow");
    if (choices[0]) return offer(talk, choices[0], talk.phrase("likelyFlow"));
    talk.note({ offer: undefined });
    pose(talk, served ? (step.again ?? talk.phrase("anythingElse")) : step.ask, OPEN_ENDED);
  },

  question(talk, step) {
    const { offer: offered, served, told, lastFlow, wantsMore } = talk.progress;
    const choices = offered ? undefined : choicesOf(talk);
    const visits = visitsOf(talk, step);
    return {
      kind: "route",
      offer: offered?.value,
      choices,
      routes: step.route,
      isServed: served,
      wantsMore,
      told,
      lastFlow,
      visits,
    };
  },

  /** To "anything else?". A yes to a flow that was offered is read as the start of that flow. */
  yes: (talk) => talk.reset({ wantsMore: true }),

  no(talk) {
    const { offer: offered, choices } = talk.progress;
    if (offered) refuse(talk, offered);
    if (offered || choices) talk.note({ choices: undefined });
    else talk.next();
  },
};

/** After a write they may be out of date. */
function visitsOf(talk: Conversation, { visits }: RouteStep): OwnVisit[] | undefined {
  const found = visits === undefined || talk.state.writes.length ? null : evaluate(visits, talk.scope());
  const isVisit = (each: Json): each is Json & OwnVisit =>
    typeof Object(each).day === "string" && typeof Object(each).time === "string";
  return Array.isArray(found) ? found.filter(isVisit) : undefined;
}

/** Each description goes in the middle of a sentence. */
const choicesOf = (talk: Conversation) =>
  talk.progress.choices?.map((value) => ({
    value,
    label: describe(talk, String(value)).replace(/^\p{Lu}(?!\p{Lu})/u, (capital) => capital.toLowerCase()),
  }));
