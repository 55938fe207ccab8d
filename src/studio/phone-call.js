// One call from the browser. It plays Twilio's part in the media-stream protocol.
import { fromPayload, toPayload } from "./mulaw.js";

const SAMPLE_RATE = 8000;
const FRAME_MS = 20;
/** About ten seconds of audio. Past it, frames are dropped and the server fills the gap. */
const MOST_UNSENT_BYTES = 200_000;

const MICROPHONE_PROBLEMS = {
  NotAllowedError: "The microphone is blocked. Allow it in the site settings beside the address, then call again.",
  NotFoundError: "No microphone was found. Connect one, then call again.",
  NotReadableError: "The microphone could not be opened. Another program may be using it.",
};

/**
 * Calls `onConnected()`, `onTranscript(entry)` and, exactly once, `onEnded(problem)`, where `problem` is a sentence
 * for the user or undefined.
 */
export function placeCall({ key, agent, onConnected, onTranscript, onEnded }) {
  const streamSid = crypto.randomUUID();
  const over = new AbortController();
  const { signal } = over;
  let socket;

  function end(problem) {
    if (signal.aborted) return;
    send("stop", {});
    over.abort();
    onEnded(problem);
  }

  /** Also for what arrives after a hang-up, such as a microphone that is allowed late. */
  function releaseAtEnd(release) {
    if (signal.aborted) release();
    signal.throwIfAborted();
    signal.addEventListener("abort", release);
  }

  function send(event, body) {
    if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify({ event, streamSid, [event]: body }));
  }

  async function openHandset() {
    // Made before the first await, while the click still permits sound. The browser does the resampling.
    const context = new AudioContext({ sampleRate: SAMPLE_RATE, latencyHint: "interactive" });
    releaseAtEnd(() => context.close());
    const microphone = await navigator.mediaDevices.getUserMedia({ audio: { echoCancellation: true } });
    const [track] = microphone.getAudioTracks();
    releaseAtEnd(() => track.stop());
    track.addEventListener("ended", () => end("The microphone was disconnected."));
    await context.audioWorklet.addModule(new URL("handset-worklet.js", import.meta.url));
    signal.throwIfAborted();
    const mono = { channelCount: 1, channelCountMode: "explicit", outputChannelCount: [1] };
    const handset = new AudioWorkletNode(context, "handset", mono);
    context.createMediaStreamSource(microphone).connect(handset).connect(context.destination);
    return handset;
  }

  function openStream({ port, context }) {
    socket = new WebSocket(new URL("browser/stream", location.href).href.replace(/^http/, "ws"));
    releaseAtEnd(() => socket.close(1000));
    let frames = 0;

    socket.onopen = () => {
      send("start", {
        streamSid,
        callSid: streamSid,
        mediaFormat: { encoding: "audio/x-mulaw", sampleRate: SAMPLE_RATE, channels: 1 },
        customParameters: { key, agent },
      });
      onConnected();
    };
    socket.onmessage = ({ data }) => {
      const { event, media, mark, transcript } = JSON.parse(data);
      if (event === "media") port.postMessage({ samples: fromPayload(media.payload) });
      if (event === "mark") port.postMessage({ mark });
      if (event === "clear") port.postMessage({ clear: true });
      if (event === "transcript") onTranscript(transcript);
    };
    socket.onclose = ({ code, reason }) => {
      if (code === 1000) end();
      else end(reason ? `The server refused the call: ${reason}.` : "The connection to the server was lost.");
    };
    port.onmessage = ({ data: { frame, mark } }) => {
      if (mark) {
        // Sound that has left the worklet still has the device's buffers to cross.
        setTimeout(() => send("mark", mark), (context.baseLatency + (context.outputLatency ?? 0)) * 1000);
      } else if (socket.readyState === WebSocket.OPEN) {
        const timestamp = String(frames++ * FRAME_MS);
        if (socket.bufferedAmount > MOST_UNSENT_BYTES) return;
        send("media", { track: "inbound", timestamp, payload: toPayload(frame) });
      }
    };
  }

  openHandset()
    .then(openStream)
    .catch((error) =>
      end(MICROPHONE_PROBLEMS[error.name] ?? `This browser could not start the call: ${error.message}`),
    );

  return {
    press: (digit) => send("dtmf", { track: "inbound_track", digit }),
    hangUp: () => end(),
  };
}
