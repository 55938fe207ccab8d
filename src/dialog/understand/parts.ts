// A turn's clauses, each with what its words and its embedding say that it does.
import { type Clause, clausesOf, type PlainIntent, plainIntentOf } from "../../language/index.ts";
import type { Intent } from "../../language/intents.ts";
import type { PendingTurn } from "../state.ts";
import type { Match } from "../work.ts";
import type { Scene } from "./scene.ts";

export type Sense = Intent | Exclude<PlainIntent, "cancel" | "hold">;

export interface Part extends Clause {
  /** What it does, if that is plain or likely. */
  sense?: Sense;
  /** Its very words say so. */
  isPlain: boolean;
  match?: Match;
}

/** A sense less likely than this is no sense. One that is acted on with no second thought must be `SURE`. */
export const LIKELY = 0.5;
export const SURE = 0.75;

export function partsOf({ text, matches }: PendingTurn, { locale: { language } }: Scene): Part[] {
  return clausesOf(text, language).map((clause) => {
    const plain = plainIntentOf(clause.text, language);
    if (plain)
      return { ...clause, isPlain: true, sense: plain === "cancel" ? "drop" : plain === "hold" ? "wait" : plain };
    const match = matches?.find((each) => each.clause === clause.text);
    const [likeliest] = Object.entries(match?.intents ?? {}).filter(([, chance = 0]) => chance > LIKELY);
    return { ...clause, isPlain: false, match, sense: likeliest?.[0] as Intent | undefined };
  });
}

/** The probability that it does one of these things. */
export function chanceOf({ isPlain, sense, match }: Part, ...senses: readonly Sense[]): number {
  if (isPlain) return Number(sense !== undefined && senses.includes(sense));
  return senses.reduce((sum, each) => sum + (match?.intents?.[each as Intent] ?? 0), 0);
}

export const is = ({ sense }: Part, ...senses: readonly Sense[]) => sense !== undefined && senses.includes(sense);

export const textOf = (parts: readonly Pick<Part, "text">[]) => parts.map(({ text }) => text).join(" ");
