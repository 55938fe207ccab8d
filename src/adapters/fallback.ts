// Makes one port of a list of providers. The next is tried only while nothing has come out, so that a caller never
// hears half a reply and then the start of another.

import type { Log, Model, Recogniser, Voice } from "../runtime/ports.ts";
import { causeOf } from "../runtime/wiring.ts";

export function fallbackRecogniser(first: Recogniser, next: Recogniser, log: Log): Recogniser {
  return {
    transcribe: (request, signal) =>
      first.transcribe(request, signal).catch((error) => {
        giveWay(error, signal, log);
        return next.transcribe(request, signal);
      }),
  };
}

export function fallbackModel(first: Model, next: Model, log: Log): Model {
  return {
    async *complete(request, signal) {
      if (!(yield* attempt(first.complete(request, signal), signal, log))) yield* next.complete(request, signal);
    },
  };
}

export function fallbackVoice(first: Voice, next: Voice, log: Log): Voice {
  return {
    id: first.id,
    async *speak(request, signal) {
      if (yield* attempt(first.speak(request, signal), signal, log)) return;
      for await (const chunk of next.speak(request, signal)) yield { ...chunk, substitute: true };
    },
  };
}

/** Passes a stream on, and returns false if it failed before its first output. */
async function* attempt<T>(stream: AsyncIterable<T>, signal: AbortSignal, log: Log): AsyncGenerator<T, boolean> {
  let hasBegun = false;
  try {
    for await (const output of stream) {
      hasBegun = true;
      yield output;
    }
    return true;
  } catch (error) {
    if (hasBegun) throw error;
    giveWay(error, signal, log);
    return false;
  }
}

function giveWay(error: unknown, signal: AbortSignal, log: Log): void {
  signal.throwIfAborted();
  log.warn({ reason: causeOf(error) }, "a provider failed; trying the next");
}
