// The flows that a whole turn asks for. Its clauses are weighed together: "I can't make Friday, can I come Monday?".
import { type Action, bookingIn, editsIn, namesSlot, termsOf } from "../../language/index.ts";
import { chanceOf, is, LIKELY, type Part } from "./parts.ts";
import { ABOUT_EXISTING, isExplicit, type Route, routeOf } from "./routing.ts";
import type { Scene, SceneFlow } from "./scene.ts";
import { givesValues, valueCount } from "./values.ts";

export interface Request extends Route {
  /** The clause that makes it. */
  part: Part;
  /** With the other clauses that only say the same, or tell of the booking that it is about. */
  parts: readonly Part[];
}

const ABOUT_BOOKING: readonly (Action | undefined)[] = ["book", ...ABOUT_EXISTING];

export function requestsIn(parts: readonly Part[], scene: Scene): Request[] {
  const { language } = scene.locale;
  const told = parts.filter((part) => !part.isPlain && (bookingIn(part.text, language) || is(part, "existing")));
  const found = parts.flatMap((part) => {
    const route = routeOf(part, scene);
    return route && mayStart(part, route, scene, told.length > 0) ? { ...route, part, parts: [part] } : [];
  });
  const requests = found.reduce<Request[]>((all, next) => joined(all, next, scene), []);
  const isAboutBooking = requests.some(({ action }) => ABOUT_BOOKING.includes(action));
  const implied = scene.isAtRest && !isAboutBooking && !requests.some(({ flows }) => flows[0]?.slots.length);
  const all = [
    ...requests,
    ...(implied
      ? impliedBy(
          parts.filter((part) => !requests.some((each) => each.part === part)),
          told,
          scene,
        )
      : []),
  ];
  return all.map((request) => {
    if (!ABOUT_BOOKING.includes(request.action)) return request;
    const others = told.filter((part) => !all.some((each) => each.parts.includes(part)));
    // "I have a visit on Thursday, can I come on Friday?" wants no second one.
    const isMove =
      request.action === "book" &&
      others.some((part) => hasBooking(part, scene)) &&
      !isAddition(request.part) &&
      !namesBooking(request.part, scene);
    const meant = isMove ? { ...request, ...toAction(scene, "move") } : request;
    return meant.action === "book" ? meant : { ...meant, parts: [...others, ...meant.parts] };
  });
}

const isAddition = ({ markers }: Part) => markers.includes("addition");

const hasBooking = (part: Part, { locale }: Scene) =>
  part.match?.intents
    ? chanceOf(part, "existing", "cancel", "move") > LIKELY
    : bookingIn(part.text, locale.language) !== undefined;

function namesBooking({ text }: Part, { locale }: Scene): boolean {
  const { terms } = termsOf(text, locale.language);
  return terms.has("visit") || terms.has("book");
}

function toAction(scene: Scene, ...actions: (Action | undefined)[]): Route {
  const flows = scene.flows.filter(({ action, isAnytime }) => actions.includes(action) && !isAnytime);
  return { flows, action: actions[0], isSure: actions.length === 1 && flows.length < 2, isExplained: false, score: 0 };
}

/** In the middle of a flow, most words that sound like a request are about that flow: "can we make it Friday?". */
function mayStart(part: Part, { flows: [flow], action, isSure }: Route, scene: Scene, hasExisting: boolean): boolean {
  if (flow?.isAnytime) return !flow.isRunning && isSure;
  if (scene.isAtRest) return true;
  if (!flow || !isSure) return false;
  if (flow.isRunning) return action === "book" && isAddition(part) && namesBooking(part, scene);
  const { question, locale } = scene;
  const slots = [...scene.slots, ...(question.slot ? [question.slot] : [])];
  const isAboutSlots =
    givesValues(part.text, slots, scene) ||
    slots.some(({ expectation }) => namesSlot(part.text, expectation.expect, locale.language));
  if (!ABOUT_BOOKING.includes(action)) return !isAboutSlots || part.asksForFact || isAddition(part);
  if (isAddition(part) && namesBooking(part, scene)) return true;
  const running = scene.flows.find(({ isRunning }) => isRunning)?.action;
  if (running !== "book")
    return action === "book"
      ? namesBooking(part, scene) && !isAboutSlots && !hasExisting
      : action === "cancel" || !isAboutSlots;
  // Once there is something to agree to, "my booking" is the one in hand.
  return (
    hasExisting &&
    question.kind !== "confirm" &&
    question.offer === undefined &&
    (!isAboutSlots || action === "cancel" || isExplicit(part, { action } as Route, scene))
  );
}

/** Adds a request, unless it only says more about the one before. */
function joined(all: readonly Request[], next: Request, scene: Scene): Request[] {
  const place = all.findLastIndex((each) => isSameMatter(each, next, scene));
  const earlier = all[place];
  if (!earlier) return [...all, next];
  const rank = (each: Request) =>
    Number(each.isSure) +
    each.score / 10 +
    (ABOUT_EXISTING.includes(each.action) && isExplicit(each.part, each, scene) ? 2 : 0);
  const best = rank(next) > rank(earlier) ? next : earlier;
  const actions = [earlier.action, next.action];
  // One who cannot come, and asks for another time, wants to move.
  const isMove = actions.includes("move")
    ? best.action !== "cancel" || rank(best) < 2
    : actions.includes("cancel") && actions.includes("book") && rank(best) < 2;
  const parts = [...earlier.parts, ...next.parts];
  const moved = [earlier, next].find(({ action }) => action === "move") ?? { ...best, ...toAction(scene, "move") };
  const isTold = actions.includes("book") && !ABOUT_EXISTING.includes(best.action) && actions.includes("check");
  return all.with(place, {
    ...(isMove && !isTold && (moved.flows.length || !best.flows.length) ? moved : best),
    parts,
  });
}

function isSameMatter(earlier: Request, next: Request, scene: Scene): boolean {
  const isSameFlow = earlier.flows[0] !== undefined && earlier.flows[0] === next.flows[0];
  if (isSameFlow) return !(isAddition(next.part) && next.action === "book" && namesBooking(next.part, scene));
  if (!earlier.isSure || !next.isSure) return !isAddition(next.part);
  if (![earlier, next].every(({ action }) => ABOUT_BOOKING.includes(action))) return false;
  const areBothNamed = isExplicit(earlier.part, earlier, scene) && isExplicit(next.part, next, scene);
  return (
    !areBothNamed ||
    (next.part.link !== "and" && !isAddition(next.part) && ![earlier, next].some(({ action }) => action === "book"))
  );
}

/** With no request in so many words, values may still show which flow is meant: "two large pepperonis". */
function impliedBy(parts: readonly Part[], told: readonly Part[], scene: Scene): Request[] {
  const { written, question, locale } = scene;
  const request = (part: Part, route: Route): Request[] => [{ ...route, part, parts: [part] }];
  const statements = parts.filter(
    (part) => !part.isPlain && !part.asksForFact && chanceOf(part, "question", "off-topic", "drop", "hours") < LIKELY,
  );
  const changer = scene.flows.find(({ action }) => action === "move");
  const last = scene.flows.find(({ name }) => name === question.lastFlow);

  const regret = parts.find((part) => is(part, "drop", "undo"));
  if (written && regret && written.action !== "cancel")
    return request(regret, toAction(scene, written.action === "move" ? "move" : "cancel"));
  const change = statements.find(
    (part) => !told.includes(part) && givesValues(part.text, (changer ?? last)?.slots ?? [], scene),
  );
  const isRevision = parts.some((part) => part.markers.includes("revision") || is(part, "no"));
  const [existing] = told.filter((part) => statements.includes(part) && hasBooking(part, scene));
  if (change && (existing || (written && (isRevision || last?.slots.some(({ list }) => list)))))
    return request(change, toAction(scene, "move"));
  if (existing) return request(existing, toAction(scene, "check", "move", "cancel"));

  const scored = statements.flatMap((part) =>
    scene.flows
      .filter(({ isAnytime, action }) => !isAnytime && (action === undefined || action === "book"))
      .map((flow) => ({ part, flow, weight: weightOf(part, flow) })),
  );
  function weightOf(part: Part, flow: SceneFlow): number {
    const orders = flow.slots.some(({ list }) => list && editsIn(part.text, list, locale).edits.length);
    // "And 182?", after the answer about order 128.
    const first = flow === last ? flow.slots.filter(({ expectation }) => expectation.length) : [];
    if (orders || valueCount(part.text, first, scene)) return 2;
    const moments = flow.slots.filter(({ expectation }) =>
      ["date", "time", "number", "choice"].includes(expectation.expect),
    );
    return chanceOf(part, "remark", "thanks", "goodbye", "nonsense", "how-are-you", "no") > LIKELY
      ? 0
      : Math.min(2, valueCount(part.text, moments, scene));
  }
  const [best, second] = scored.filter(({ weight }) => weight).sort((a, b) => b.weight - a.weight);
  if (!best) return [];
  const isSure = best.weight > 1 && (!second || second.flow === best.flow || second.weight < best.weight);
  return request(best.part, { flows: [best.flow], action: best.flow.action, isSure, isExplained: isSure, score: 0 });
}
