// A caller who has been cut off gets longer waits for the rest of the call.
import type { Call } from "./context.ts";

/** The wait becomes this much longer than the pause that was misjudged. */
const MARGIN_MS = 200;

export function notePause(call: Call): Call {
  const { hearing, pace } = call;
  return hearing
    ? { ...call, pace: { ...pace, pause: { sinceMs: hearing.wordsEndMs, waitMs: hearing.waitMs } } }
    : call;
}

/** The caller spoke too early in the reply to be answering it, so they had not finished. */
export function wasCutOff({ hearing, pace: { pause }, settings }: Call): boolean {
  if (!hearing?.isAtOnset || !pause) return false;
  return hearing.sinceMs - pause.sinceMs <= pause.waitMs + settings.longestExtraWaitMs + MARGIN_MS;
}

export function waitLonger(call: Call): Call {
  const { hearing, pace, settings } = call;
  if (!hearing || !pace.pause) return call;
  const neededMs = hearing.sinceMs - pace.pause.sinceMs - pace.pause.waitMs + MARGIN_MS;
  return {
    ...call,
    pace: { extraMs: Math.min(Math.max(pace.extraMs, neededMs), settings.longestExtraWaitMs), pause: null },
  };
}
