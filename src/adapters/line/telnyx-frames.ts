// Telnyx's dialect of the media stream.
import { decodeAlaw } from "../../audio/alaw.ts";
import { decodeMulaw } from "../../audio/mulaw.ts";
import { type Dialect, fields, malformed, type Placed } from "./media-frames.ts";
import { FRAME_SAMPLES, SAMPLES_PER_MS, STREAM_SAMPLE_RATE } from "./stream-line.ts";

/** How many later chunks may wait for a missing one. Audio that is in order never waits. */
const MOST_WAITING = 5;

export const TELNYX: Dialect = {
  readStart({ stream_id: streamSid, start }) {
    const { call_control_id: callSid, media_format, custom_parameters } = fields(start);
    if (typeof streamSid !== "string" || typeof callSid !== "string") {
      return malformed("a start frame lacks its stream_id or call_control_id");
    }
    const { encoding, sample_rate } = fields(media_format);
    const decode = encoding === "PCMU" ? decodeMulaw : encoding === "PCMA" ? decodeAlaw : undefined;
    if (!decode || sample_rate !== STREAM_SAMPLE_RATE) {
      return malformed("a start frame announces audio that is not 8 kHz mu-law or A-law");
    }
    return { event: "start", streamSid, callSid, parameters: fields(custom_parameters), decode };
  },
  positionField: "chunk",
  newPlacer() {
    const waiting = new Map<number, Float32Array>();
    let next = 1;
    return (chunk, arrived) => {
      // An earlier chunk is a repeat, or silence has already taken its place.
      if (chunk >= next) waiting.set(chunk, arrived);
      const due: Placed[] = [];
      for (const [first, samples] of [...waiting].sort(([a], [b]) => a - b)) {
        if (first > next && waiting.size <= MOST_WAITING) break;
        due.push({ gapMs: ((first - next) * samples.length) / SAMPLES_PER_MS, samples });
        waiting.delete(first);
        next = first + 1;
      }
      return due;
    };
  },
  address: () => ({}),
  fewestSamples: FRAME_SAMPLES,
  mostSamples: 30 * STREAM_SAMPLE_RATE,
};
