import { hinted, mentioned, withoutPicks } from "../../language/index.ts";
import type { Answer, Expect, Expectation, Value } from "../../language/types.ts";
import { noteOpenAnswer } from "../continuation.ts";
import type { Conversation } from "../conversation.ts";
import { expectationOf, FREE_TEXT, isValue } from "../expectation.ts";
import { dropHintUnlessFitting, keepHint, narrowedOptions, readAfterHint } from "../hints.ts";
import { takeContactDetails, takeMentions } from "../mentions.ts";
import {
  failQuestion,
  nextOffer,
  offer,
  pose,
  read,
  refuse,
  spendTry,
  verdictOf,
  wantsClosedQuestions,
  YES_NO,
} from "../question.ts";
import type { AskStep } from "../script.ts";
import { keepSecret } from "../secrets.ts";
import { clear, fill, volunteer } from "../slots.ts";
import type { Reply } from "../state.ts";
import { evaluate, holds } from "../template.ts";
import { takeFactQuestion, takeUnplaced } from "../unplaced.ts";

/** The phrases that ask for the rest of a vague answer. */
const FOLLOW_UPS: Partial<Record<Expect, string>> = { date: "whichDay", time: "whichTime", birth_date: "whichYear" };

export function enterAsk(talk: Conversation, step: AskStep): void {
  const { slots, volunteered } = talk.state.task;
  const narrowed = narrowedOptions(talk, step);
  const expectation = expectationOf(talk, step, narrowed);
  // A tool gave nothing to choose from, so no answer could be right.
  if (step.options !== undefined && !expectation.options?.length) return failQuestion(talk, step.failed);
  const filled = slots[step.into];
  if (isValue(filled) && !step.always) {
    clear(talk, step.into);
    if (volunteered.includes(step.into)) take(talk, step, filled);
    else if (isAcceptable(talk, step, filled)) accept(talk, step, filled);
    return;
  }
  const { guesses = [] } = talk.progress;
  const guess = nextOffer(
    talk,
    guesses.map((value) => expectation.options?.find((option) => option.value === value) ?? { value }),
  );
  if (guess) {
    const own = guesses.length === 1 && typeof step.confirm !== "boolean" ? step.confirm : undefined;
    const text = own ?? talk.phrase(guesses.length > 1 ? "didYouMean" : "readBack");
    return offer(talk, guess, text, { [step.into]: guess.value });
  }
  const suggested = step.suggest === undefined ? null : evaluate(step.suggest, talk.scope());
  const suggestion = isValue(suggested) && suggested !== "" && nextOffer(talk, [{ value: suggested }]);
  if (suggestion) return offer(talk, suggestion, step.closedQuestion ?? talk.phrase("suggestion"));
  const isClosed = wantsClosedQuestions(talk);
  const option = isClosed && nextOffer(talk, expectation.options ?? []);
  if (option) return offer(talk, option, step.closedQuestion ?? talk.phrase("closedOption"));
  talk.note({ offer: undefined });
  const followUp = talk.progress.partial && FOLLOW_UPS[expectation.expect];
  if (followUp) return pose(talk, talk.phrase(followUp), expectation);
  pose(
    talk,
    (isClosed && !expectation.options && !step.suggest && step.closedQuestion) || step.ask,
    expectation,
    narrowed,
  );
}

export function hearAsk(talk: Conversation, step: AskStep, reply: Reply): void {
  const { offer: offered, partial: wasPartial } = talk.progress;
  if (takeFactQuestion(talk, reply)) return;
  const hasNarrowed = takeNarrowing(talk, step, reply);
  const expectation = expectationOf(talk, step, narrowedOptions(talk, step));
  const verdict = offered ? verdictOf(talk, reply) : null;
  const isVerdict = verdict === true || (verdict === false && (reply.keyed || isAnyText(expectation)));
  const { value, readings, vague } = isVerdict
    ? correctionIn(talk, reply, expectation)
    : readAfterHint(talk, step, reply, expectation);
  if (step.private) for (const each of [value ?? [], readings ?? []].flat()) keepSecret(talk, each, expectation);

  const rest = expectation.options ? { ...reply, text: withoutPicks(reply.text, expectation, talk.locale) } : reply;
  // A date of birth that was not understood must not move a visit, and so come out of hiding.
  if (!step.private && mayCorrect(talk, reply, expectation, value) && takeMentions(talk, rest, expectation.expect)) {
    // The rewound flow comes back to this step, and finds the answer waiting. Its options may be others by then.
    const named = expectation.options ? mentioned(rest.text, expectation, talk.locale) : value;
    if (named !== null && !FREE_TEXT.includes(expectation.expect) && expectation.expect !== "yes_no") {
      volunteer(talk, step.into, named);
    }
    return;
  }
  if (!reply.answers) return;
  if (wasPartial) talk.note({ partial: false });
  if (offered && (verdict === true || (value === offered.value && verdict === null))) {
    if (isAcceptable(talk, step, offered.value)) accept(talk, step, offered.value);
    else refuse(talk, offered);
  } else if (value !== null && value !== offered?.value) {
    if (expectation.expect === "open_ended" && !reply.keyed) noteOpenAnswer(talk, reply.text);
    if (expectation.expect === "name" && !step.private) takeContactDetails(talk, reply);
    take(talk, step, value);
  } else if (hasNarrowed) {
    talk.note({ guesses: [] });
  } else if (vague && !wasPartial) {
    takeVague(talk, step, reply);
  } else if (readings?.length) {
    talk.note({ guesses: readings, refused: [] });
  } else if (offered && verdict === false) {
    refuse(talk, offered);
    if (talk.progress.guesses?.at(-1) === offered.value) {
      talk.note({
        guesses: [],
        refused: talk.progress.refused?.filter((each) => !talk.progress.guesses?.includes(each)),
      });
      spendTry(talk);
    }
  } else takeUnplaced(talk, reply);
}

/** "What about the afternoon?" changes which options are read out. Says whether it did. */
function takeNarrowing(talk: Conversation, step: AskStep, reply: Reply): boolean {
  if (reply.keyed || !step.options || !hinted(reply.text, expectationOf(talk, step), talk.locale)?.length) return false;
  const before = JSON.stringify(narrowedOptions(talk, step));
  keepHint(talk, step, reply.text);
  return JSON.stringify(narrowedOptions(talk, step)) !== before;
}

/** Asks for the rest, unless only the options will do and none of them fits. */
function takeVague(talk: Conversation, step: AskStep, reply: Reply): void {
  if (step.options !== undefined && step.valid === undefined) {
    talk.say(talk.phrase("notAnOption"));
    spendTry(talk);
  } else {
    keepHint(talk, step, reply.text);
    talk.note({ partial: true, guesses: [] });
  }
}

/** Any words would pass for an address, so only a plain one after the "no" takes the place of what was read back. */
function correctionIn(talk: Conversation, reply: Reply, expectation: Expectation): Answer {
  const value = expectation.expect === "address" ? mentioned(reply.text, expectation, talk.locale) : null;
  return { value, complete: true };
}

const isAnyText = ({ expect }: Expectation) => expect !== "name" && FREE_TEXT.includes(expect);

/** "Call me on Friday" in a message, or a caller named April, must not move a visit. "No, Friday" does. */
function mayCorrect(talk: Conversation, reply: Reply, { expect }: Expectation, value: Value | null): boolean {
  if (value === null || !reply.answers || !FREE_TEXT.includes(expect)) return true;
  return expect !== "open_ended" && read(talk, reply, YES_NO).value === false;
}

/** A fresh answer: it is checked, and read back if the step or the line calls for that. */
function take(talk: Conversation, step: AskStep, value: Value): void {
  if (!isAcceptable(talk, step, value)) return;
  const { expect } = expectationOf(talk, step);
  const isDoubtful = talk.situation.line !== "normal" && expect !== "yes_no" && expect !== "open_ended";
  if (!step.confirm && !isDoubtful) return accept(talk, step, value);
  talk.note({ guesses: [value], refused: talk.progress.refused?.filter((each) => each !== value) });
}

/** `valid` decides if there is one, else the options do. A value that fails is explained and costs a try. */
function isAcceptable(talk: Conversation, step: AskStep, value: Value): boolean {
  const names = { [step.into]: value };
  const { options } = expectationOf(talk, step);
  const isListed = options?.some((option) => String(option.value) === String(value)) ?? true;
  if (step.valid === undefined ? isListed : holds(step.valid, talk.scope(names))) return true;
  talk.say(step.invalid ?? talk.phrase(isListed ? "invalid" : "notAnOption"), "statement", names);
  talk.note({ guesses: [] });
  spendTry(talk);
  return false;
}

function accept(talk: Conversation, step: AskStep, value: Value): void {
  dropHintUnlessFitting(talk, step, value);
  fill(talk, step, step.into, value);
  talk.next();
}
