// What arrives on a Twilio media stream. The studio sends the same frames.
import type { RawData } from "ws";

export const STREAM_SAMPLE_RATE = 8000;

export interface StreamStart {
  event: "start";
  streamSid: string;
  callSid: string;
  /** The `<Parameter>`s of the TwiML. */
  parameters: Record<string, unknown>;
}

type Frame =
  | StreamStart
  | { event: "media"; timestampMs: number; mulaw: Uint8Array }
  | { event: "mark"; name: string }
  | { event: "dtmf"; digit: string }
  | { event: "stop" }
  /** Well formed, but of no use to us. Twilio may add events. */
  | { event: "other" }
  /** The reason never quotes the frame. */
  | { event: "malformed"; reason: string };

const BASE64 = /^[A-Za-z0-9+/]*={0,2}$/;
const TIMESTAMP = /^\d{1,12}(\.\d+)?$/;
const KEY = /^[0-9*#A-D]$/;

export function readFrame(data: RawData, isBinary: boolean): Frame {
  if (isBinary) return malformed("a frame is binary, not text");
  let frame: Record<string, unknown>;
  try {
    frame = fields(JSON.parse(data.toString()));
  } catch {
    return malformed("a frame is not JSON");
  }
  switch (frame.event) {
    case "media":
      return readMedia(fields(frame.media));
    case "mark": {
      const { name } = fields(frame.mark);
      return typeof name === "string" ? { event: "mark", name } : malformed("a mark frame has no name");
    }
    case "dtmf": {
      const { digit } = fields(frame.dtmf);
      return matches(digit, KEY) ? { event: "dtmf", digit } : malformed("a dtmf frame names no key");
    }
    case "start":
      return readStart(fields(frame.start));
    case "stop":
      return { event: "stop" };
    default:
      return typeof frame.event === "string" ? { event: "other" } : malformed("a frame names no event");
  }
}

function readMedia({ track, timestamp, payload }: Record<string, unknown>): Frame {
  if (track === "outbound") return { event: "other" };
  if (!matches(payload, BASE64)) return malformed("a media frame's payload is not base64");
  if (!matches(typeof timestamp === "number" ? String(timestamp) : timestamp, TIMESTAMP)) {
    return malformed("a media frame has no timestamp in milliseconds");
  }
  return { event: "media", timestampMs: Number(timestamp), mulaw: Buffer.from(payload, "base64") };
}

function readStart({ streamSid, callSid, mediaFormat, customParameters }: Record<string, unknown>): Frame {
  if (typeof streamSid !== "string" || typeof callSid !== "string") {
    return malformed("a start frame lacks its streamSid or callSid");
  }
  const { encoding, sampleRate } = fields(mediaFormat);
  if (encoding !== "audio/x-mulaw" || sampleRate !== STREAM_SAMPLE_RATE) {
    return malformed("a start frame announces audio that is not 8 kHz mu-law");
  }
  return { event: "start", streamSid, callSid, parameters: fields(customParameters) };
}

function fields(value: unknown): Record<string, unknown> {
  return typeof value === "object" && value !== null ? (value as Record<string, unknown>) : {};
}

function matches(value: unknown, pattern: RegExp): value is string {
  return typeof value === "string" && pattern.test(value);
}

function malformed(reason: string): Frame {
  return { event: "malformed", reason };
}
