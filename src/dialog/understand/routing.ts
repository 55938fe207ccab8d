// Which flow a clause asks for. Its words decide if they are a flow's own, and otherwise its meaning does.
import { type Action, actionOf, bestMatch, bookingIn, compared, pastIn, wordsOf } from "../../language/index.ts";
import { chanceOf, LIKELY, type Part } from "./parts.ts";
import type { Scene, SceneFlow } from "./scene.ts";
import { givesValues, withoutValues } from "./values.ts";

export interface Route {
  /** Several fit alike, or none serves what is plainly wanted. */
  flows: readonly SceneFlow[];
  action?: Action;
  /** Otherwise the caller is asked. */
  isSure: boolean;
  /** Every word is accounted for. */
  isExplained: boolean;
  score: number;
}

// A score is the cosine with a flow's nearest example, moved by the evidence below.
const STARTS = 0.8;
const ASKS = 0.7;
/** A flow must do this much better to cut into another, which the words may well be about. */
const UNASKED = 0.08;
const CLEAR_LEAD = 0.06;
const FOR_INTENT = 0.5;
const AGAINST_INTENT = 0.35;
const FOR_WORDS = 0.15;
const FOR_VALUES = 0.1;

export const ABOUT_EXISTING: readonly (Action | undefined)[] = ["cancel", "move", "check"];
const ACTIONS = ["book", "cancel", "move", "check", "hours", "message"] as const;

export function routeOf(part: Part, scene: Scene, flows = scene.flows): Route | undefined {
  const { language } = scene.locale;
  const said = wordsOf(part.text).join(" ");
  const quoted = flows.find(({ phrases }) => phrases.some((phrase) => wordsOf(phrase).join(" ") === said));
  if (quoted) return sure(quoted, true);
  if (part.isPlain) return undefined;

  const possible = flows.filter((flow) => !compared(part.text, flow, language).isDenied || flow.action === "cancel");
  const byWords = (isAnytime: boolean) => {
    const candidates = possible.filter((flow) => flow.isAnytime === isAnytime);
    const name = bestMatch(part.text, candidates, language, { isUnasked: isAnytime || !scene.isAtRest });
    return candidates.find((flow) => flow.name === name);
  };
  const named = byWords(true) ?? byWords(false);
  const isDoubtful = named?.action === "book" && Boolean(bookingIn(part.text, language) ?? pastIn(part.text, language));
  const isOwnWords =
    named && !isDoubtful && !compared(withoutValues(part.text, named.slots, scene), named, language).foreign.length;
  if (named && (isOwnWords || named.isAnytime)) return sure(named, isOwnWords === true);
  if (part.match?.flows) return byMeaning(part, possible, named, scene);
  return named && !isDoubtful ? sure(named, false) : undefined;
}

const sure = (flow: SceneFlow, isExplained: boolean): Route => ({
  flows: [flow],
  action: flow.action,
  isSure: true,
  isExplained,
  score: isExplained ? 2 : STARTS,
});

function byMeaning(
  part: Part,
  flows: readonly SceneFlow[],
  named: SceneFlow | undefined,
  scene: Scene,
): Route | undefined {
  const ranked = flows
    .map((flow) => ({ flow, score: scoreOf(part, flow, flow === named, scene) }))
    .sort((a, b) => b.score - a.score);
  const { flow, score = 0 } = ranked[0] ?? {};
  // The files' own answer to a question beats a flow that only sounds like it.
  const isAnswered = part.match?.findings?.answer && flow !== named && chanceOf(part, "question") > LIKELY;
  if (flow && score >= (scene.isAtRest ? ASKS : STARTS) && !isAnswered) {
    const close = ranked.filter((each) => each.score > score - CLEAR_LEAD).map((each) => each.flow);
    const isSure = close.length === 1 && score >= STARTS;
    return { flows: close, action: flow.action, isSure, isExplained: isSure, score };
  }
  const action = ABOUT_EXISTING.find((each) => each && chanceOf(part, each) > LIKELY);
  return action && { flows: [], action, isSure: true, isExplained: false, score: 0 };
}

function scoreOf(part: Part, flow: SceneFlow, isNamed: boolean, scene: Scene): number {
  const { action, isAnytime } = flow;
  const others = ACTIONS.filter((each) => each !== action);
  // A toothache asks for a visit, and a leak for a plumber, but neither asks to cancel one.
  const isService = action === undefined || action === "book";
  const support = (action ? chanceOf(part, action) : 0) + (isService ? chanceOf(part, "request") / 2 : 0);
  const against = action
    ? chanceOf(part, ...others, "existing", "drop", "off-topic", "question", "yes", "no", "thanks", "goodbye")
    : chanceOf(part, "drop", "off-topic", "yes", "no", "thanks", "goodbye");
  const isExisting = action === "book" && bookingIn(part.text, scene.locale.language) !== undefined;
  return (
    (part.match?.flows?.[flow.name] ?? 0) +
    FOR_INTENT * support -
    AGAINST_INTENT * Math.max(against, Number(isExisting) / 2) +
    (isNamed ? FOR_WORDS : 0) +
    (isService && scene.isAtRest && givesValues(part.text, flow.slots, scene) ? FOR_VALUES : 0) -
    (isAnytime || !scene.isAtRest ? UNASKED : 0)
  );
}

/** The clause names its action in so many words, and not as something that has happened. */
export function isExplicit({ text }: Part, { action }: Route, { locale: { language } }: Scene): boolean {
  return actionOf([pastIn(text, language)?.rest ?? text], language) === action;
}
