// Whether a turn says yes or no, and whether a yes is all that it says on the matter.
import { actionOf, hasDenial, understand } from "../../language/index.ts";
import { byCode, type CommandOfType } from "../commands/command.ts";
import { chanceOf, is, LIKELY, type Part, SURE, textOf } from "./parts.ts";
import type { Scene } from "./scene.ts";

export type Verdict = CommandOfType<"yes"> | CommandOfType<"no">;

export interface Others {
  /** The clauses that ask a question, or make another request. */
  asides: readonly Part[];
  /** Those that only say again what is held. */
  restated: readonly Part[];
}

/** Gives the verdict with the clauses that it accounts for. */
export function verdictIn(parts: readonly Part[], scene: Scene, others: Others): { verdict?: Verdict; own: Part[] } {
  const { question, locale } = scene;
  const asked = { expect: "yes_no", asked: question.text } as const;
  const statements = parts.filter((part) => !others.asides.includes(part));
  const byGrammar = (each: readonly Part[]) => understand(textOf(each), asked, locale).value;
  // "Yes, hello, who is this?" is how a phone is picked up.
  const isPickUp =
    parts.some((part) => is(part, "who", "absent", "check-in")) ||
    parts.findLast((part) => !is(part, "padding"))?.sense === "greeting";
  if (isPickUp) return { own: [] };

  const yeses = statements.filter(
    (part) => (is(part, "yes") && (part.isPlain || byGrammar([part]) !== false)) || echoes(part, scene),
  );
  const noes = statements.filter(
    (part) =>
      !yeses.includes(part) && (is(part, "no") ? part.isPlain || byGrammar([part]) !== true : turnsDown(part, scene)),
  );
  const own = [...yeses, ...noes];
  if (statements.some((part) => is(part, "unsure") && !own.includes(part))) return { own: [] };
  const isClear = own.length > 0 && (!yeses.length || !noes.length);
  const value = isClear
    ? yeses.length > 0
    : byGrammar(statements.filter((part) => own.includes(part) || mayAnswer(part, scene)));
  if (value === null) return { own: [] };
  const words = textOf(own.length ? own : statements);
  if (!value) return { verdict: byCode("no", words, {}), own };

  const isHedged = (part: Part) =>
    !(part.isPlain && is(part, "yes", "thanks", "goodbye")) &&
    (part.link === "but" ||
      part.markers.includes("condition") ||
      is(part, "no", "wait", "stop", "repeat", "request") ||
      (!others.asides.includes(part) &&
        !echoes(part, scene) &&
        (part.markers.includes("revision") || hasDenial(part.text, locale.language))));
  const isHarmless = (part: Part) =>
    (others.asides.includes(part) && !is(part, "move", "cancel")) ||
    echoes(part, scene) ||
    (!part.isQuestion && others.restated.includes(part)) ||
    (!part.text.includes("?") &&
      chanceOf(part, "yes", "thanks", "goodbye", "remark", "padding", "greeting", "how-are-you") >= SURE);
  const isFirm = yeses.some(
    (part) => chanceOf(part, "yes") >= SURE || byGrammar([part]) === true || echoes(part, scene),
  );
  const isMeant = isFirm || (!yeses.length && statements.some((part) => part.match?.intents));
  const later = parts.filter((part, place) => place > 0 || !is(part, "padding"));
  const doubt = later.some(isHedged) ? "condition" : isMeant && parts.every(isHarmless) ? undefined : "unexplained";
  return { verdict: byCode("yes", words, doubt ? { doubt } : {}), own };
}

/** A "not" in talk of something else is no refusal: "my tooth doesn't hurt much". */
const mayAnswer = (part: Part, { question }: Scene) =>
  (question.kind === "slot" && question.offer === undefined) ||
  chanceOf(part, "remark", "question", "off-topic", "nonsense", "request") < SURE;

/** "Cancel it" to "Shall I cancel the visit?". */
function echoes(part: Part, { question, locale: { language } }: Scene): boolean {
  const action = actionOf([part.text], language);
  const closing = question.text.split(/(?<=[.!?]) /).findLast((sentence) => sentence.includes("?")) ?? "";
  const isBare = part.isPlain ? is(part, "drop") : action !== undefined && chanceOf(part, action, "yes") >= SURE;
  return (
    isBare &&
    action !== undefined &&
    action === actionOf([closing], language) &&
    !hasDenial(part.text, language) &&
    !part.markers.length
  );
}

/** "Can we change that?" and "what else do you have?" turn down what was put forward. */
const turnsDown = (part: Part, { question }: Scene) =>
  (question.kind === "confirm" || question.offer !== undefined) &&
  !part.isPlain &&
  chanceOf(part, "move", "no") > LIKELY;
