// What a turn does to the question and the flow in hand.
import { invitesQuestion, meets, textOf, understand } from "../../language/index.ts";
import { byCode, type DialogCommand } from "../commands/command.ts";
import { leftoverIn } from "./asides.ts";
import { withLastEdit } from "./edits.ts";
import { isChange } from "./mentions.ts";
import { chanceOf, endsList, is, isRevision, LIKELY, type Part, POSSIBLE, type Sense } from "./parts.ts";
import { MOMENTS, type Scene, slotsInHand } from "./scene.ts";
import type { Sorted } from "./sorting.ts";
import { givesValues, valuesInHand } from "./values.ts";
import { verdictIn, type YesOrNo } from "./verdict.ts";
import { wishesIn } from "./wishes.ts";

export interface Answers {
  commands: readonly DialogCommand[];
  /** The clauses that these account for, apart from those that only give values. */
  explained: readonly Part[];
}

const WISHES: readonly Sense[] = [
  "question",
  "request",
  "book",
  "cancel",
  "move",
  "check",
  "hours",
  "message",
  "person",
];

export function answersIn(sorted: Sorted, scene: Scene): Answers {
  const { slot, offer } = scene.question;
  const own = sorted.valuePartsOf();
  const said = scene.isAtRest ? [] : valuesInHand(wishesIn(own, slotsInHand(scene), scene), scene);
  const values = withLastEdit(said, sorted.parts);
  const isAsked = (command: DialogCommand) => "slot" in command && command.slot === slot?.name;
  const refusal = values.find((each) => each.type === "clear" && !each.forWhom && isAsked(each));
  if (refusal) return { commands: [byCode("no", refusal.words, {})], explained: own };

  const takesOffer = (each: DialogCommand) => isAsked(each) && each.type === "set" && each.value === offer;
  // "Yes, I finish at four" puts no new limit on five o'clock.
  const isReason = (each: DialogCommand) =>
    each.type === "narrow" &&
    offer !== undefined &&
    meets(offer, each.constraint) &&
    own.some((part) => is(part, "yes"));
  const others = values.filter((each) => !takesOffer(each) && !(isAsked(each) && isReason(each)));
  const changes = others.filter((each) => isAsked(each) || isChange(each, scene));
  if (!wantsVerdict(scene) || changes.length || (scene.isAtRest && sorted.requests.length))
    return { commands: values, explained: changes.some(({ type }) => type === "edit") ? goodbyesIn(sorted) : [] };

  const restated = own.filter(
    (part) => givesValues(part.text, slotsInHand(scene), scene) && !leftoverIn(part, slotsInHand(scene), scene).length,
  );
  const asides = [...sorted.questions, ...sorted.requests.flatMap(({ parts }) => parts)];
  const { verdict, own: explained } = verdictIn(sorted.parts, scene, { asides, restated });
  const namesOffer =
    values.some(takesOffer) &&
    !own.some((part) => part.isQuestion && !givesValues(part.text, slotsInHand(scene), scene));
  // "How about Tuesday?" asks for a change, and yet names the very day that was offered.
  const takesIt = namesOffer && (!verdict || (verdict.type === "no" && !own.some((part) => is(part, "no"))));
  const meant = noMoreIn(sorted, scene, verdict) ?? (takesIt ? byCode("yes", textOf(own), {}) : verdict);
  // "No, I said ten", where ten is held: the caller misheard.
  if (meant?.type === "no" && restated.length && scene.question.kind === "confirm")
    return { commands: [byCode("repeat", textOf(own), {})], explained };
  // "We're all set" at a read-back may be a yes, and to hang up would lose the booking.
  const goodbyes = goodbyesIn(sorted);
  if (!meant && goodbyes.length && scene.question.kind === "confirm" && !scene.question.isRetry)
    return { commands: [byCode("yes", textOf(goodbyes), { doubt: "condition" })], explained: goodbyes };
  const answers = meant ? withVerdict(meant, explained, sorted, scene) : { commands: [], explained };
  return { ...answers, commands: [...others, ...answers.commands] };
}

const goodbyesIn = ({ parts }: Sorted) => parts.filter((part) => is(part, "goodbye"));

const isYesNo = ({ question: { slot, offer } }: Scene) => slot?.expectation.expect === "yes_no" && offer === undefined;

function wantsVerdict(scene: Scene): boolean {
  const { kind, offer, choices, isServed, wantsMore } = scene.question;
  return (
    isYesNo(scene) ||
    offer !== undefined ||
    Boolean(choices || isServed || wantsMore) ||
    kind === "confirm" ||
    kind === "list"
  );
}

/** "That's all" is a no to "anything else?", and ends no call that has more to ask. */
function noMoreIn(sorted: Sorted, scene: Scene, verdict?: YesOrNo): YesOrNo | undefined {
  const { question, locale } = scene;
  const asksForMore = isYesNo(scene) && !verdict && invitesQuestion(question.text, locale.language);
  const closing = question.kind === "list" ? sorted.parts.filter(endsList) : asksForMore ? goodbyesIn(sorted) : [];
  return closing.length ? byCode("no", textOf(closing), {}) : undefined;
}

function withVerdict(verdict: YesOrNo, own: readonly Part[], sorted: Sorted, scene: Scene): Answers {
  const { kind, slot, offer, choices } = scene.question;
  const isNoMore = verdict.type === "no" && kind !== "confirm" && offer === undefined && !scene.isAtRest;
  const explained = [...own, ...(isNoMore ? goodbyesIn(sorted) : [])];
  if (slot && isYesNo(scene))
    return { commands: [byCode("set", verdict.words, { slot: slot.name, value: verdict.type === "yes" })], explained };
  const isOpen = kind === "route" && offer === undefined && !choices;
  return { commands: isOpen ? toAnythingElse(verdict, own, sorted, scene) : [verdict], explained };
}

/** "No, but where do I park?" is not done, and "okay" asks for nothing. */
function toAnythingElse(verdict: YesOrNo, own: readonly Part[], sorted: Sorted, scene: Scene): DialogCommand[] {
  const isClosing = (part: Part) =>
    chanceOf(part, "thanks", "goodbye", "remark", "drop", "no") >=
      (part.link === "but" || part.isQuestion ? LIKELY : POSSIBLE) && chanceOf(part, ...WISHES) < POSSIBLE;
  // "No, sorry, I meant Saturday" takes something back, and to hang up would leave it wrong.
  const corrects = (part: Part) =>
    sorted.parts.some(isRevision) && (/\d/.test(part.text) || givesValues(part.text, MOMENTS, scene));
  const goesOn = sorted.parts.some(
    (part) => !part.isPlain && (corrects(part) || (!own.includes(part) && !isClosing(part))),
  );
  if (goesOn || sorted.questions.length) return [];
  if (verdict.type === "no") return [verdict];
  if (scene.question.wantsMore || sorted.parts.some((part) => is(part, "goodbye", "thanks"))) return [];
  const isOutright = understand(textOf(own), { expect: "yes_no" }, scene.locale).value === true;
  return [isOutright ? verdict : byCode("small-talk", verdict.words, { topic: "remark" })];
}
