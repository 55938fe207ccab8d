// What a turn is read against: the question, the slots of the flow in hand, the flows that may start, and what was done.
import type { Action, Edit, ItemList, RouteCandidate } from "../../language/index.ts";
import type { Expectation, Locale, Option, Value } from "../../language/types.ts";
import type { Fact } from "../commands/command.ts";

export interface Slot {
  name: string;
  /** With the value that it holds as `current`. */
  expectation: Expectation;
  list?: ItemList;
}

export interface Question {
  /** `none` is for words that come while a tool runs. */
  kind: "route" | "slot" | "list" | "confirm" | "chat" | "none";
  text: string;
  slot?: Slot;
  /** The one value or flow that it proposes, to be taken with a yes. */
  offer?: Value;
  /** The few that it asks between, and for a list the edit that they would make clear. */
  choices?: readonly Option[];
  unclear?: Edit;
  /** The part of the answer that has been given. */
  partial?: string;
  isPrivate?: boolean;
  /** An answer to it has already gone astray. */
  isRetry?: boolean;
  /** A chat has read a write back. */
  isConfirming?: boolean;
  // A router's.
  routes?: readonly string[];
  isServed?: boolean;
  /** The caller has said yes to "anything else?". */
  wantsMore?: boolean;
  told?: string;
  lastFlow?: string;
  /** Those that the caller has to come, if that is known. */
  visits?: readonly OwnVisit[];
}

export interface OwnVisit {
  day: string;
  time: string;
  until?: string;
  kind?: string | null;
  diary?: string | null;
}

export interface SceneFlow extends RouteCandidate {
  description: string;
  action?: Action;
  isAnytime: boolean;
  isRunning: boolean;
  /** Those that a caller can fill unasked, and those that a flow with two days or times asks about the old booking. */
  readonly slots: readonly Slot[];
  readonly oldSlots: readonly Slot[];
}

export interface Scene {
  locale: Locale;
  question: Question;
  /** Those of the flow in hand that can be filled or corrected unasked. */
  slots: readonly Slot[];
  flows: readonly SceneFlow[];
  /** No request is in hand. */
  isAtRest: boolean;
  isMessage: boolean;
  isOutbound: boolean;
  /** The caller spoke over the last reply, and stopped it. */
  wasCut: boolean;
  /** What the write that has just been told did, as far as its flow shows, and with which values. */
  written?: { action?: Action; day?: Value; time?: Value; until?: Value; diary?: Value };
  /** The slots of the lead or the message that has just been taken, which can still be corrected. */
  leadSlots: readonly Slot[];
  /** What was said before this turn, the latest first. */
  recent: readonly string[];
  /** The side question of the turn before. */
  lastAsked?: string;
  lastFacts: readonly Fact[];
  /** What the configuration can answer questions about. */
  business: { kinds: Expectation; diaries: Expectation; priced: readonly Value[]; hasHours: boolean };
  hasKnowledge: boolean;
}

/** Stand-ins, for finding days, times and counts where the flow has no slots for them. */
export const MOMENTS: readonly Slot[] = (["date", "time", "number"] as const).map((expect) => ({
  name: expect,
  expectation: { expect },
}));

/** The one that is asked for first. */
export const slotsInHand = ({ question: { slot }, slots }: Scene): readonly Slot[] =>
  slot ? [slot, ...slots.filter(({ name }) => name !== slot.name)] : slots;
