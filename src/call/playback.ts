// The ledger: what is waiting to be said, what is sounding, and how far the caller has heard.
import type { Call, Playback, Utterance } from "./context.ts";
import type { Emit } from "./events.ts";

export const isAudible = (call: Call) => call.playback.queue[0]?.isReleased === true;

export function withPlayback(call: Call, changes: Partial<Playback>): Call {
  return { ...call, playback: { ...call.playback, ...changes } };
}

export function markAudio(call: Call, id: number | undefined, audio: Utterance["audio"]): Call {
  return withPlayback(call, { queue: call.playback.queue.map((each) => (each.id === id ? { ...each, audio } : each)) });
}

export function releaseSpeech(call: Call, emit: Emit): Call {
  const { queue } = call.playback;
  for (const { id, isReleased } of queue) if (!isReleased) emit({ type: "speech.play", id });
  return withPlayback(call, { queue: queue.map((each) => ({ ...each, isReleased: true })) });
}

export function markHeard(call: Call, id: number, chars: number): Call {
  const { queue, heard, runChars } = call.playback;
  if (queue[0]?.id !== id || queue[0].kind === "filler") return call;
  const more = chars - (heard.sentenceId === id ? heard.chars : 0);
  return withPlayback(call, { heard: { sentenceId: id, chars }, runChars: runChars + more });
}

export function markPlayed(call: Call, id: number, atMs: number): Call {
  const [played, ...queue] = call.playback.queue;
  if (played?.id !== id) return call;
  const heard = markHeard(call, id, played.text.length);
  const recent = [...call.playback.recent.slice(-1), played.text];
  return withPlayback(heard, { queue, recent, endedAtMs: atMs, ...(queue.length ? {} : { runChars: 0 }) });
}

/** The line never said that the goodbye was over, but it has had the time that it needs. */
export function assumePlayed(call: Call): Call {
  return call.playback.queue.reduce((next, { id }) => markPlayed(next, id, call.playback.endedAtMs), call);
}
