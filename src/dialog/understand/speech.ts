// Reads a turn in which anything may be said: values, a yes or no, requests for flows, questions and small talk.
import { bookingIn, candidatesIn, hasDenial, invitesQuestion, pastIn, understand } from "../../language/index.ts";
import type { Expect, Value } from "../../language/types.ts";
import { byCode, type DialogCommand, type Reading } from "../commands/command.ts";
import type { JsonObject } from "../script.ts";
import { asideOf, isSideQuestion, leftoverIn, questionOf, REQUESTS } from "./asides.ts";
import { chanceOf, is, LIKELY, type Part, SURE, textOf } from "./parts.ts";
import { type Request, requestsIn } from "./requests.ts";
import { routeOf } from "./routing.ts";
import type { Scene, Slot } from "./scene.ts";
import { givesValues, isChange, valuesFor, valuesInHand, withoutValues } from "./values.ts";
import { type Verdict, verdictIn } from "./verdict.ts";

/** Each clause, by what it is for. */
interface Sorted {
  parts: readonly Part[];
  requests: readonly Request[];
  questions: readonly Part[];
  asides: ReadonlyMap<Part, DialogCommand>;
  /** The request whose flow gets a clause's values, if not the flow in hand. */
  ownerOf(part: Part): Request | undefined;
}

const MOMENTS: readonly Slot[] = (["date", "time", "number"] as const).map((expect) => ({
  name: expect,
  expectation: { expect },
}));
/** An answer of these kinds may run over several clauses, as when it is spelled. */
const SPELLED: readonly (Expect | undefined)[] = ["name", "email", "address", "phone", "digits", "birth_date"];

export function readSpeech(parts: readonly Part[], scene: Scene): Reading {
  const sorted = sort(parts, scene);
  const { requests, questions, asides, ownerOf } = sorted;
  const own = parts.filter((part) => !ownerOf(part) && bearsValues(part, sorted));
  const values = scene.isAtRest ? [] : valuesInHand(valueText(own, slotsInHand(scene), scene), scene);
  const { answers, explained } = answersIn(sorted, own, values, scene);

  const inOrder = parts.flatMap((part): DialogCommand[] => {
    const request = requests.find((each) => each.part === part);
    if (request) return startOf(request, sorted, scene);
    if (questions.includes(part)) return [questionOf(part)];
    return explained.includes(part) ? [] : [asides.get(part) ?? []].flat();
  });
  const loose = parts.filter(
    (part) => !part.isPlain && !isUsed(part, sorted) && !explained.includes(part) && !hasValues(part, sorted, scene),
  );
  const found = tidy([...answers, ...inOrder], scene);
  const commands = [...found, ...leftOver(loose, found, scene)];
  const isExplained = (part: Part) => {
    if (part.isPlain) return true;
    if (questions.includes(part)) return false;
    const request = requests.find((each) => each.parts.includes(part));
    if (request?.part === part && request.score > 1.5) return true;
    if (!request && isOnlyValues(part, sorted, commands, scene)) return true;
    if (!part.match?.intents) return false;
    const { language } = scene.locale;
    const isDoubtful =
      part.link === "but" ||
      pastIn(part.text, language) ||
      (hasDenial(part.text, language) && !is(part, "no", "drop", "cancel", "goodbye"));
    if (request) return request.isExplained && !isDoubtful;
    if (hasValues(part, sorted, scene)) return !isDoubtful && chanceOf(part, "book", "move", "yes", "no") >= SURE;
    const isHedged = answers.some((each) => each.type === "yes" && each.doubt);
    return (
      !isDoubtful &&
      !isHedged &&
      (explained.includes(part) || asides.has(part) || (found.length > 0 && chanceOf(part, "remark") >= SURE))
    );
  };
  return { commands, unexplained: parts.filter((part) => !isExplained(part)).map(({ text }) => text) };
}

const slotsInHand = ({ question: { slot }, slots }: Scene) =>
  slot ? [slot, ...slots.filter(({ name }) => name !== slot.name)] : slots;

const slotsOf = (request: Request | undefined, scene: Scene) => request?.flows[0]?.slots ?? slotsInHand(scene);

function sort(parts: readonly Part[], scene: Scene): Sorted {
  const requests = chosenIn(parts, scene) ?? requestsIn(parts, scene);
  const withSlots = requests.filter(({ flows: [flow] }) => flow?.slots.length);
  const ownerOf = (part: Part) =>
    requests.find((each) => each.parts.includes(part)) ??
    withSlots.findLast((each) => parts.indexOf(each.part) < parts.indexOf(part)) ??
    (scene.isAtRest ? withSlots[0] : undefined);
  const free = parts.filter((part) => !requests.some((each) => each.parts.includes(part)));
  // "Can you do Friday?" is an answer to "does Thursday work?", though no slot takes it.
  const more =
    scene.question.slot?.expectation.expect === "yes_no" && givesValues(scene.question.text, MOMENTS, scene)
      ? MOMENTS
      : [];
  const questions = free.filter((part) => isSideQuestion(part, [...slotsOf(ownerOf(part), scene), ...more], scene));
  const asides = free.flatMap((part) => {
    const aside = questions.includes(part) ? undefined : asideOf(part, scene);
    const isValue =
      aside &&
      !part.isPlain &&
      !is(part, "goodbye", "thanks", "how-are-you") &&
      givesValues(part.text, slotsOf(ownerOf(part), scene), scene);
    return aside && !isValue ? [[part, aside] as const] : [];
  });
  return { parts, requests, questions, asides: new Map(asides), ownerOf };
}

/** The flow that the caller picks, from those that the router has just put to them. */
function chosenIn(parts: readonly Part[], scene: Scene): Request[] | undefined {
  const { kind, offer, choices } = scene.question;
  const [part] = parts;
  if (kind !== "route" || !part) return undefined;
  const isYes = offer !== undefined && verdictIn(parts, scene, { asides: [], restated: [] }).verdict?.type === "yes";
  const picked = choices && understand(textOf(parts), { expect: "choice", options: choices }, scene.locale).value;
  const flow = scene.flows.find(({ name }) => name === (isYes ? offer : picked));
  return (
    flow && [{ flows: [flow], action: flow.action, isSure: true, isExplained: true, score: 2, part, parts: [part] }]
  );
}

const isUsed = (part: Part, { requests, questions, asides }: Sorted) =>
  questions.includes(part) || asides.has(part) || requests.some((each) => each.parts.includes(part));

/** "No" and "wait" stay in, since they mark a correction. */
const bearsValues = (part: Part, { questions, asides }: Sorted) =>
  !questions.includes(part) && (!asides.has(part) || is(part, "stop", "wait", "drop"));

const hasValues = (part: Part, sorted: Sorted, scene: Scene) =>
  givesValues(part.text, slotsOf(sorted.ownerOf(part), scene), scene);

function isOnlyValues(part: Part, sorted: Sorted, commands: readonly DialogCommand[], scene: Scene): boolean {
  const { slot } = scene.question;
  const isAnswered = commands.some((each) => each.type === "set" && each.slot === slot?.name);
  if (isAnswered && SPELLED.includes(slot?.expectation.expect) && !part.link && !part.isQuestion) return true;
  const slots = slotsOf(sorted.ownerOf(part), scene);
  return commands.length > 0 && !leftoverIn(part, slots, scene).length && hasValues(part, sorted, scene);
}

/** The clauses, without the days, times and counts that only belong to a story or to the booking that is to be moved. */
function valueText(parts: readonly Part[], slots: readonly Slot[], scene: Scene, isMove = false): string {
  const { question, locale } = scene;
  const { language } = locale;
  const asksAboutPast = question.slot?.expectation.expect === "birth_date" || pastIn(question.text, language);
  const isRemark = (part: Part) =>
    chanceOf(part, "remark", "off-topic", "nonsense") >= SURE && !part.markers.includes("revision");
  const wishes = textOf(parts.filter((part) => !isRemark(part)));
  const isCorrection = parts.some((part) => is(part, "no") || part.markers.includes("revision"));
  const texts = parts.map((part) => {
    const old = isMove || chanceOf(part, "existing") >= SURE ? bookingIn(part.text, language) : undefined;
    const { told = "" } = old ?? (asksAboutPast ? undefined : pastIn(part.text, language)) ?? {};
    const text = told ? part.text.replace(told, () => withoutValues(told, MOMENTS, scene)) : part.text;
    if (!isRemark(part)) return text;
    // "Saturday is my birthday" changes no day, and gives way to one that is asked for.
    const settled = slots.filter(
      (slot) =>
        (slot.expectation.current !== undefined && slot !== question.slot && !isCorrection) ||
        givesValues(wishes, [slot], scene),
    );
    return withoutValues(text, settled, scene);
  });
  return texts.join(" ");
}

function startOf(request: Request, sorted: Sorted, scene: Scene): DialogCommand[] {
  const { part, flows, isSure } = request;
  const [flow] = flows;
  const own = sorted.parts.filter((each) => sorted.ownerOf(each) === request && bearsValues(each, sorted));
  if (!flow) return [scene.written ? byCode("undo", part.text, {}) : byCode("decline", part.text, {})];
  if (!isSure)
    return [byCode("choose", part.text, { among: flows.map(({ name }) => name) }), byCode("keep", textOf(own), {})];

  const { told } = scene.question;
  const all = [...(told ? [{ ...part, text: told, match: undefined }] : []), ...own];
  const text = valueText(all, flow.slots, scene, flow.action === "move");
  const existing = flow.action && flow.action !== "book" ? existingIn(all, scene) : undefined;
  const old = flow.oldSlots.flatMap(({ name: slot, expectation: { expect } }) => {
    const value = existing?.[expect === "date" ? "day" : expect] as Value | undefined;
    return value === undefined ? [] : byCode("set", part.text, { slot, value });
  });
  const values = lastEditMarked(valuesFor(text, flow.slots, scene, textOf(all)), sorted.parts);
  const start = byCode("start", part.text, {
    flow: flow.name,
    with: [...old, ...values],
    ...(existing && { existing }),
  });
  const running = scene.flows.find(({ isRunning, isAnytime }) => isRunning && !isAnytime);
  const isInstead =
    running &&
    !scene.isAtRest &&
    !flow.isAnytime &&
    !part.markers.includes("addition") &&
    flow.action !== "hours" &&
    (sorted.parts.some((each) => is(each, "no") || each.markers.includes("revision")) ||
      (running.action !== undefined && flow.action === "cancel") ||
      (running.action === "book" && flow.action === "move"));
  return isInstead && !part.asksForFact ? [byCode("drop", part.text, {}), start] : [start];
}

/** The day and time of the booking that the caller speaks of, or else has just made. */
function existingIn(parts: readonly Part[], { locale, written }: Scene): JsonObject | undefined {
  const told = parts.flatMap(({ text }) => bookingIn(text, locale.language)?.told ?? []).join(" ");
  const one = (expect: Expect) => candidatesIn(told, { expect }, locale).find((_, __, all) => all.length === 1);
  const known = Object.entries({ day: one("date") ?? written?.day, time: one("time") ?? written?.time });
  const given = known.flatMap(([name, value]) => (value === undefined ? [] : [[name, value] as const]));
  return given.length ? Object.fromEntries(given) : undefined;
}

/** "And a Coke, that's all". */
function lastEditMarked(commands: readonly DialogCommand[], parts: readonly Part[]): DialogCommand[] {
  const last = parts.some((part) => is(part, "goodbye")) ? commands.findLast(({ type }) => type === "edit") : undefined;
  return commands.map((each) => (each === last && each.type === "edit" ? { ...each, isLast: true } : each));
}

/** What the turn does to the question and the flow in hand, and the clauses that this accounts for. */
function answersIn(sorted: Sorted, own: readonly Part[], said: readonly DialogCommand[], scene: Scene) {
  const { kind, slot, offer, choices, isServed, text } = scene.question;
  const { parts, requests, questions } = sorted;
  const isAsked = (each: DialogCommand) => "slot" in each && each.slot === slot?.name;
  const refusal = said.find((each) => each.type === "clear" && !each.forWhom && isAsked(each));
  if (refusal) return { answers: [byCode("no", refusal.words, {})], explained: own };
  const values = lastEditMarked(said, parts);
  const takesOffer = (each: DialogCommand) => isAsked(each) && each.type === "set" && each.value === offer;
  const isYesNo = slot?.expectation.expect === "yes_no" && offer === undefined;
  const wantsVerdict =
    isYesNo || offer !== undefined || choices !== undefined || isServed || kind === "confirm" || kind === "list";
  const changes = values.filter((each) => !takesOffer(each) && (isAsked(each) || isChange(each, scene)));
  const goodbyes = parts.filter((part) => is(part, "goodbye"));
  if (!wantsVerdict || changes.length || (scene.isAtRest && requests.length)) {
    return { answers: values, explained: changes.some(({ type }) => type === "edit") ? goodbyes : [] };
  }

  const asides = [...questions, ...requests.flatMap((each) => each.parts)];
  const restated = own.filter(
    (part) => hasValues(part, sorted, scene) && !leftoverIn(part, slotsInHand(scene), scene).length,
  );
  const { verdict, own: explained } = verdictIn(parts, scene, { asides, restated });
  const isDone =
    !verdict && goodbyes.length > 0 && (kind === "list" || (isYesNo && invitesQuestion(text, scene.locale.language)));
  const meant: Verdict | undefined =
    verdict ??
    (isDone
      ? byCode("no", textOf(goodbyes), {})
      : values.some(takesOffer)
        ? byCode("yes", textOf(own), {})
        : undefined);
  const others = values.filter((each) => !takesOffer(each));
  if (!meant) return { answers: others, explained };
  const isEnough = meant.type === "no" && kind !== "confirm" && offer === undefined;
  const accounted = [...explained, ...(isEnough && !scene.isAtRest ? goodbyes : [])];
  if (slot && isYesNo)
    return {
      answers: [...others, byCode("set", meant.words, { slot: slot.name, value: meant.type === "yes" })],
      explained: accounted,
    };
  // "No, but where do I park?" is not done, and "okay" to "anything else?" asks for nothing.
  if (kind === "route" && offer === undefined && !choices) {
    const goesOn =
      questions.length > 0 ||
      parts.some(
        (part) =>
          !part.isPlain &&
          !explained.includes(part) &&
          chanceOf(part, "thanks", "goodbye", "remark", "drop", "no") < LIKELY,
      );
    if (goesOn || (meant.type === "yes" && parts.some((part) => is(part, "goodbye", "thanks"))))
      return { answers: [], explained };
    if (meant.type === "yes" && !isOutright(textOf(explained), scene))
      return { answers: [byCode("small-talk", meant.words, { topic: "remark" })], explained };
  }
  return { answers: [...others, meant], explained: accounted };
}

const isOutright = (text: string, { locale }: Scene) => understand(text, { expect: "yes_no" }, locale).value === true;

/** Leaves out what the rest of the turn makes needless: the "wait" of "wait, make it Friday", or a greeting before a request. */
function tidy(commands: readonly DialogCommand[], scene: Scene): DialogCommand[] {
  const has = (...types: DialogCommand["type"][]) => commands.some(({ type }) => types.includes(type));
  const topics = commands.flatMap((each) => (each.type === "small-talk" ? each.topic : []));
  const hasValues = has("set", "narrow", "recall", "clear", "edit");
  const isBusy =
    hasValues ||
    has("start", "ask", "choose", "decline", "no") ||
    topics.some((topic) => ["robot", "human", "who"].includes(topic));
  const request = REQUESTS.find((type) => has(type));
  const isLeaving =
    request === "goodbye" || (scene.question.isServed === true && !isBusy && topics.includes("thanks") && !request);
  const unanswered = commands.find((each) => each.type === "ask" && !each.answer);
  const kept = commands.filter((each, place) => {
    const isRepeat =
      commands.findIndex(
        (other) =>
          other.type === each.type &&
          (each.type !== "ask" || JSON.stringify(other.type === "ask" && other.answer) === JSON.stringify(each.answer)),
      ) < place;
    switch (each.type) {
      case "small-talk":
        if (each.topic === "thanks") return !isBusy && !has("yes");
        return !["greeting", "remark"].includes(each.topic) || commands.length === 1;
      case "ask":
        return each.answer ? !isRepeat : each === unanswered;
      case "yes":
        return !has("drop", "undo", "absent", "person") && !(request && ["wait", "repeat"].includes(request));
      case "no":
        return !has("drop", "undo", "absent", "person") && !(scene.isAtRest && request === "goodbye");
      case "drop":
        return !isRepeat && !hasValues && (request === "drop" || has("start"));
      case "undo":
        return !isRepeat && request !== "absent";
      case "goodbye":
      case "person":
      case "absent":
        return !isRepeat && each.type === request;
      case "repeat":
      case "wait":
      case "stop":
      case "check-in":
        return !isRepeat && each.type === request && !isBusy;
      default:
        return true;
    }
  });
  return isLeaving && !request ? [...kept, byCode("goodbye", commands[0]?.words ?? "", {})] : kept;
}

/** Clauses that nothing else accounts for. A wish that cannot be met is not passed over in silence. */
function leftOver(loose: readonly Part[], found: readonly DialogCommand[], scene: Scene): DialogCommand[] {
  const { question, isAtRest } = scene;
  const isOwnFlow = (part: Part) => routeOf(part, scene)?.flows[0]?.isRunning === true;
  const isHedged = found.some((each) => each.type === "yes" && each.doubt);
  const isBare = found.every(({ type }) => type === "small-talk");
  const wish = loose.find(
    (part) =>
      chanceOf(part, "request", "off-topic", ...(isAtRest ? (["book"] as const) : [])) > LIKELY &&
      !isOwnFlow(part) &&
      (isBare || (isHedged && question.kind === "confirm") || part.markers.includes("addition") || part.link === "and"),
  );
  if (wish && !found.some(({ type }) => type === "ask" || type === "decline"))
    return [byCode("decline", wish.text, {})];
  if (!isBare || !loose.length) return [];
  const words = textOf(loose);
  // "What do you have?"
  if (question.slot && loose.some((part) => is(part, "book") && part.isQuestion)) {
    const { name: slot, expectation } = question.slot;
    if (question.offer !== undefined) return [byCode("no", words, {})];
    return [
      expectation.expect === "date"
        ? byCode("narrow", words, { slot, constraint: { prefer: "earliest" } })
        : byCode("check-in", words, {}),
    ];
  }
  if (!loose.every((part) => chanceOf(part, "remark", "thanks", "unsure", "existing") > LIKELY || isOwnFlow(part)))
    return [];
  return [
    ...(found.length ? [] : [byCode("small-talk", words, { topic: "remark" })]),
    ...(isAtRest ? [byCode("keep", words, {})] : []),
  ];
}
