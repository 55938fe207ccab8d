import { type DestinationStream, pino } from "pino";
import { currentCall } from "../runtime/current-call.ts";
import type { Log } from "../runtime/ports.ts";

/** JSON lines. Each that is about a call has its id under `call`, whether or not its writer gave that. */
export function openLog(destination: DestinationStream = process.stderr): Log {
  const mixin = (details: object) => ({ call: "callId" in details ? details.callId : currentCall.getStore() });
  return pino({ base: null, mixin }, destination);
}
