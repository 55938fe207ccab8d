// When a caller's turn is over: the wait depends on the question and on the words so far.
import { fromKeys, requestIn, understand, wordsOf } from "../language/index.ts";
import type { Expect, Locale } from "../language/types.ts";
import type { Call } from "./context.ts";
import type { Emit } from "./events.ts";
import { notePause } from "./pace.ts";
import { draft, expectationOf, localeOf, standingDialog } from "./reply.ts";
import type { Settings } from "./settings.ts";
import { learnLevel } from "./voices.ts";

const BASE_SILENCE = {
  yes_no: "yesNoSilenceMs",
  choice: "shortValueSilenceMs",
  date: "shortValueSilenceMs",
  time: "shortValueSilenceMs",
  birth_date: "shortValueSilenceMs",
  number: "shortValueSilenceMs",
  name: "shortValueSilenceMs",
  short_value: "shortValueSilenceMs",
  open_ended: "openEndedSilenceMs",
  address: "openEndedSilenceMs",
  digits: "digitsSilenceMs",
  phone: "digitsSilenceMs",
  email: "digitsSilenceMs",
} satisfies Record<Expect, SilenceSetting>;

export type SilenceSetting = Extract<keyof Settings, `${string}SilenceMs`>;

/** Answers whose end shows in their words. "Twenty" or "Ann" may well go on. */
const SELF_CLOSING: readonly Expect[] = ["yes_no", "choice", "date", "time", "birth_date", "phone", "email"];

/** No turn is longer than this, typed or merged. What is past it is dropped. */
const LONGEST_TURN_CHARS = 20_000;
const STRAY_KEY_MS = 1500;

/** All that the caller has said in this turn, given their latest words. */
function merged(call: Call, words: string): string {
  return `${call.turn.before && !call.turn.keyed ? call.turn.words : ""} ${words}`.trim().slice(0, LONGEST_TURN_CHARS);
}

/** The setting that says how long to wait after these words. */
export function silenceAfter(call: Call, words: string, bargedIn: boolean): SilenceSetting {
  const expectation = expectationOf(call);
  const { expect, length } = expectation;
  const text = merged(call, words);
  const locale = localeOf(call, text);
  const { value, complete } = understand(text, expectation, locale);
  if (!complete) return "unfinishedSilenceMs";
  if (value !== null && (SELF_CLOSING.includes(expect) || length !== undefined)) return "completeSilenceMs";
  const { move } = standingDialog(call);
  if (move.type === "listen" && move.isRelay && isPlainlyComplete(text, locale)) return "completeSilenceMs";
  const base = BASE_SILENCE[expect];
  return bargedIn && base !== "digitsSilenceMs" ? "shortValueSilenceMs" : base;
}

/** A whole question, a bare yes or no, or a goodbye. */
function isPlainlyComplete(text: string, locale: Locale): boolean {
  if (text.endsWith("?") || requestIn(text, locale.language) === "goodbye") return true;
  return wordsOf(text).length <= 2 && understand(text, { expect: "yes_no" }, locale).value !== null;
}

/** Runs the words so far on a draft, so that the reply is ready when the wait ends. */
export function prepareReply(call: Call, emit: Emit): Call {
  const { hearing, turn } = call;
  if (!hearing || hearing.words === hearing.preparedWords) return call;
  const began = turn.before && (turn.words || hearing.preparedWords) ? turn.began : hearing.began;
  const prepared = draft(call, { type: "turn", text: merged(call, hearing.words), keyed: false, began }, emit);
  return { ...prepared, hearing: { ...hearing, preparedWords: hearing.words } };
}

function commit(call: Call, words: string, keyed: boolean, emit: Emit): Call {
  emit({ type: "turn.committed", turn: call.turn.id, generation: call.generation, words });
  return { ...call, entry: null, turn: { ...call.turn, words, keyed } };
}

export function commitTurn(call: Call, emit: Emit): Call {
  const prepared = notePause(learnLevel(prepareReply(call, emit)));
  return commit({ ...prepared, hearing: null }, merged(prepared, call.hearing?.words ?? ""), false, emit);
}

/** Keys and typed words stand alone: they replace what was said aloud before them, and what is said after replaces them. */
export function commitEntry(call: Call, emit: Emit): Call {
  if (!call.entry) return call;
  const { text, keyed, began } = call.entry;
  return commit(
    draft(call, text ? { type: "turn", text, keyed, began } : { type: "silence" }, emit),
    text,
    keyed,
    emit,
  );
}

/** Keeps a finished turn until the write under way has settled, when it is taken as if it had been typed. */
export function setTurnAside(call: Call): Call {
  const { hearing, entry } = call;
  if (!hearing) return call;
  const earlier = entry?.keyed ? undefined : entry;
  const text = `${earlier?.text ?? ""} ${hearing.words}`.trim().slice(0, LONGEST_TURN_CHARS);
  return {
    ...call,
    hearing: null,
    entry: { text, keyed: false, isComplete: true, began: earlier?.began ?? hearing.began },
  };
}

/** A key too many, which follows the entry that ended the call, does not mean "wait". */
const isStrayKey = (call: Call, atMs: number) =>
  call.turn.keyed && !call.entry && standingDialog(call).move.type === "end" && atMs - call.spentUntilMs < STRAY_KEY_MS;

export function takeKey(call: Call, key: string, atMs: number): Call {
  if (isStrayKey(call, atMs)) return { ...call, spentUntilMs: atMs };
  const entry = call.entry?.keyed
    ? call.entry
    : { text: "", keyed: true, isComplete: false, began: call.playback.heard };
  if (key === "#") return entry.text ? { ...call, entry: { ...entry, isComplete: true } } : call;
  // The star key starts the entry again.
  const text = key === "*" ? "" : (entry.text + key).slice(0, LONGEST_TURN_CHARS);
  const isComplete = text !== "" && fromKeys(text, expectationOf(call), localeOf(call)).complete;
  return text
    ? { ...call, hearing: null, spentUntilMs: atMs, entry: { ...entry, text, isComplete } }
    : { ...call, entry: null };
}

export function takeText(call: Call, text: string): Call {
  const entry = {
    text: text.trim().slice(0, LONGEST_TURN_CHARS),
    keyed: false,
    isComplete: true,
    began: call.playback.heard,
  };
  return { ...call, entry };
}
