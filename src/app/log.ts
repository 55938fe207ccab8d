import { type DestinationStream, pino } from "pino";
import type { Log } from "../runtime/ports.ts";

/** JSON lines. Each that is about a call has its id under `call`, even if its writer gave it as `callId`. */
export function openLog(destination: DestinationStream = standardError()): Log {
  const mixin = (details: object) => ("callId" in details ? { call: details.callId } : {});
  return pino({ base: null, mixin }, destination);
}

const ignore = () => {};

/** A log on a full disk loses its lines. Unheard, the stream's error would end the process, and every call with it. */
function standardError(): DestinationStream {
  const { stderr } = process;
  if (!stderr.listeners("error").includes(ignore)) stderr.on("error", ignore);
  let mayBeTorn = false;
  const noteOutcome = (error?: Error | null) => {
    mayBeTorn = Boolean(error);
  };
  return {
    write(line) {
      // The disk may have filled in the middle of a line, which must not spoil the next.
      stderr.write(mayBeTorn ? `\n${line}` : line, noteOutcome);
      mayBeTorn = false;
    },
  };
}
