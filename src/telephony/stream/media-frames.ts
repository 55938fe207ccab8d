// What arrives on a media stream. Twilio and Telnyx share these JSON frames, and a dialect reads what differs.
import type { RawData } from "ws";
import { PHONE_KEY } from "./stream-line.ts";

/** No carrier's event: a node that relays the stream says that it cannot for much longer. */
export const RELAY_STOPPING = "turno.stopping";

/** Whether a socket's close code is that of a peer that meant to leave: normal, going away, or none given. */
export const isFarewell = (code: number) => [1000, 1001, 1005].includes(code);

export interface StreamStart {
  event: "start";
  streamSid: string;
  callSid: string;
  /** The `<Parameter>`s of the TwiML or TeXML. */
  parameters: Fields;
  /** For the caller's audio. Ours is always mu-law. */
  decode(bytes: Uint8Array): Float32Array;
}

export type MediaFrame =
  | StreamStart
  /** `position` is in the dialect's own unit. */
  | { event: "media"; position: number; bytes: Uint8Array }
  | { event: "mark"; name: string }
  | { event: "dtmf"; digit: string }
  | { event: "stop" | typeof RELAY_STOPPING }
  /** The far end could not use something that we sent. */
  | { event: "error"; code: number | undefined }
  /** Well formed, but of no use to us. A carrier may add events. */
  | { event: "other" }
  /** The reason never quotes the frame. */
  | { event: "malformed"; reason: string };

type Fields = Record<string, unknown>;

/** The caller's next sound, and how much was lost just before it. */
export interface PlacedAudio {
  gapMs: number;
  samples: Float32Array;
}

export interface Dialect {
  readStart(frame: Fields): MediaFrame;
  /** The field of a media frame that says where it belongs. */
  positionField: string;
  /** Makes one stream's function from a media frame to the sound that is now due. */
  newPlacer(): (position: number, samples: Float32Array) => PlacedAudio[];
  /** What each frame of ours must carry. */
  address(streamSid: string): object;
  /** The lengths of audio that one frame of ours may hold. */
  fewestSamples: number;
  mostSamples: number;
}

const POSITION = /^\d{1,12}(\.\d+)?$/;

export function readFrame(data: RawData, isBinary: boolean, dialect: Dialect): MediaFrame {
  if (isBinary) return malformed("a frame is binary, not text");
  let frame: Fields;
  try {
    frame = fields(JSON.parse(data.toString()));
  } catch {
    return malformed("a frame is not JSON");
  }
  switch (frame.event) {
    case "media":
      return readMedia(fields(frame.media), dialect);
    case "mark": {
      const { name } = fields(frame.mark);
      return typeof name === "string" ? { event: "mark", name } : malformed("a mark frame has no name");
    }
    case "dtmf": {
      const { digit } = fields(frame.dtmf);
      return matches(digit, PHONE_KEY) ? { event: "dtmf", digit } : malformed("a dtmf frame names no key");
    }
    case "start":
      return dialect.readStart(frame);
    case "stop":
    case RELAY_STOPPING:
      return { event: frame.event };
    case "error": {
      const { code } = fields(frame.payload);
      return { event: "error", code: typeof code === "number" ? code : undefined };
    }
    default:
      return typeof frame.event === "string" ? { event: "other" } : malformed("a frame names no event");
  }
}

function readMedia(media: Fields, { positionField }: Dialect): MediaFrame {
  const { track, payload, [positionField]: position } = media;
  if (track === "outbound") return { event: "other" };
  const bytes = typeof payload === "string" && Buffer.from(payload, "base64");
  // Node skips what is not base64, which then leaves too few bytes.
  if (!bytes || bytes.length !== Buffer.byteLength(payload, "base64"))
    return malformed("a media frame's payload is not base64");
  if (!matches(typeof position === "number" ? String(position) : position, POSITION)) {
    return malformed(`a media frame has no ${positionField} that is a number`);
  }
  return { event: "media", position: Number(position), bytes };
}

export function fields(value: unknown): Fields {
  return typeof value === "object" && value !== null ? (value as Fields) : {};
}

export function malformed(reason: string): MediaFrame {
  return { event: "malformed", reason };
}

function matches(value: unknown, pattern: RegExp): value is string {
  return typeof value === "string" && pattern.test(value);
}
