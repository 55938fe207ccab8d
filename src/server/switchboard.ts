import type { RawData, WebSocket } from "ws";
import { readFrame, type StreamStart } from "../adapters/line/media-frames.ts";
import { MediaStreamLine } from "../adapters/line/media-stream.ts";
import type { StreamLine } from "../adapters/line/stream-line.ts";
import { TWILIO } from "../adapters/line/twilio-frames.ts";
import type { AudioLine, Log } from "../runtime/ports.ts";
import type { LiveCall, Receptionist } from "../runtime/receptionist.ts";
import type { CallHeader } from "../runtime/records.ts";
import type { Limits } from "./limits.ts";

/** WebSocket close codes. */
export const CLOSE = { notAllowed: 1008, tryLater: 1013 };

/** The far end is told the reason. */
interface Refusal {
  code: number;
  reason: string;
}

interface Admission<Stream = MediaStreamLine> {
  receptionist: Receptionist;
  caller: Pick<CallHeader, "line" | "from" | "to">;
  /** Makes the call's line, where that is more than this one stream. */
  lineOver?: (stream: Stream) => Line;
  onAnswered?: (call: LiveCall, stream: Stream) => void;
}

/** A new stream for a call that is already here. */
interface Return {
  resume(stream: MediaStreamLine): void;
}

type Line = AudioLine & Pick<MediaStreamLine, "drop"> & { readonly call?: string };

/** Puts media streams through to receptionists, and keeps track of the calls until they end. */
export class Switchboard {
  readonly #limits: Limits;
  readonly #log: Log;
  /** Oldest first. */
  readonly #unstarted = new Set<WebSocket>();
  readonly #calls = new Map<LiveCall, { line: Line; lineName: string; receptionist: Receptionist }>();
  #draining = false;

  constructor(limits: Limits, log: Log) {
    this.#limits = limits;
    this.#log = log;
  }

  get draining(): boolean {
    return this.#draining;
  }

  get calls(): LiveCall[] {
    return [...this.#calls.keys()];
  }

  callsOn(lineName: string): number {
    return [...this.#calls.values()].filter((call) => call.lineName === lineName).length;
  }

  /** Why a new call for this agent cannot be taken now, if it cannot. */
  refusalFor(receptionist: Receptionist): string | undefined {
    if (this.#draining) return "the server is stopping";
    const { calls } = this.#limits;
    if (this.#calls.size >= calls) return `the server is full: TURNO_MAX_CALLS is ${calls}`;
    const { maxCalls } = receptionist;
    if (maxCalls === undefined) return undefined;
    const own = [...this.#calls.values()].filter((call) => call.receptionist === receptionist);
    return own.length >= maxCalls ? `the agent is full: its maxCalls is ${maxCalls}` : undefined;
  }

  /** Holds a new socket until its `start` frame, which `admit` judges. */
  accept(socket: WebSocket, admit: (start: StreamStart) => Admission | Return | Refusal, dialect = TWILIO): void {
    const { startMs, framesBeforeStart, unstartedSockets } = this.#limits;
    // The oldest gives way: a real call starts at once, so idle sockets cannot keep it out.
    const [oldest] = this.#unstarted;
    if (oldest && this.#unstarted.size >= unstartedSockets) {
      this.#unstarted.delete(oldest);
      oldest.terminate();
    }

    const stopWaiting = () => {
      clearTimeout(deadline);
      this.#unstarted.delete(socket);
      socket.off("message", onFrame).off("close", stopWaiting);
    };
    const refuse = ({ code, reason }: Refusal) => {
      this.#log.warn({ reason }, "Refused a media stream");
      clearTimeout(deadline);
      socket.off("message", onFrame).close(code, reason);
    };
    let frames = 0;
    let lack = "no start frame came";
    const onFrame = (data: RawData, isBinary: boolean) => {
      const frame = readFrame(data, isBinary, dialect);
      if (frame.event === "malformed") lack = frame.reason;
      if (frame.event !== "start") {
        if (++frames > framesBeforeStart) refuse({ code: CLOSE.notAllowed, reason: lack });
        return;
      }
      const verdict = admit(frame);
      if ("code" in verdict) return refuse(verdict);
      const isNewCall = "receptionist" in verdict;
      // Asked again here, since calls that ring together all pass their webhooks.
      const reason = isNewCall && this.refusalFor(verdict.receptionist);
      if (reason) return refuse({ code: CLOSE.tryLater, reason });
      stopWaiting();
      const stream = new MediaStreamLine({ ...frame, socket, dialect, limits: this.#limits, log: this.#log });
      if (isNewCall) this.#putThrough(stream, frame, verdict);
      else this.#guard(stream, () => verdict.resume(stream));
    };
    const deadline = setTimeout(() => refuse({ code: CLOSE.notAllowed, reason: lack }), startMs);
    this.#unstarted.add(socket);
    socket.on("message", onFrame).on("close", stopWaiting);
  }

  /** Takes a call whose line is not a WebSocket, and has already been admitted. */
  connect(line: StreamLine, id: string, admission: Admission<StreamLine>): void {
    const reason = this.refusalFor(admission.receptionist);
    if (reason) line.drop(reason);
    else this.#putThrough(line, { streamSid: id, callSid: id }, admission);
  }

  /** Takes no more calls, gives the live ones `drainMs` to finish, then stops them. */
  async drain(drainMs: number): Promise<void> {
    this.#draining = true;
    await this.#untilIdle(drainMs);
    for (const [call, { line }] of this.#calls) this.#guard(line, () => call.stop());
    await this.#untilIdle(this.#limits.stopMs);
    for (const call of this.#calls.keys()) this.#log.error({ call: call.id }, "A call did not end when told to stop");
  }

  #putThrough<Stream extends StreamLine>(
    stream: Stream,
    { streamSid, callSid }: Pick<StreamStart, "streamSid" | "callSid">,
    admission: Admission<Stream>,
  ): void {
    const { receptionist, caller, lineOver, onAnswered } = admission;
    const line = lineOver?.(stream) ?? stream;
    this.#guard(line, () => {
      const call = receptionist.answer(line, caller);
      stream.call = call.id;
      this.#calls.set(call, { line, lineName: caller.line, receptionist });
      const release = () => {
        this.#calls.delete(call);
        line.drop("the call ended without hanging up");
      };
      call.ended.then(release, release);
      this.#log.info(
        { call: call.id, agent: receptionist.name, line: caller.line, callSid, streamSid },
        "Put a call through",
      );
      onAnswered?.(call, stream);
    });
  }

  /** Keeps one call's exception from the others. */
  #guard(line: Line, work: () => void): void {
    try {
      work();
    } catch (error) {
      this.#log.error({ call: line.call, err: error }, "A call failed");
      line.drop("the call failed");
    }
  }

  #untilIdle(limitMs: number): Promise<void> {
    return new Promise((resolve) => {
      const deadline = setTimeout(resolve, limitMs);
      void Promise.allSettled([...this.#calls.keys()].map((call) => call.ended)).then(() => {
        clearTimeout(deadline);
        resolve();
      });
    });
  }
}
