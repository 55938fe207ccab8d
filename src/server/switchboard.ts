import type { RawData, WebSocket } from "ws";
import { MediaStreamLine } from "../adapters/line/twilio.ts";
import { readFrame, type StreamStart } from "../adapters/line/twilio-frames.ts";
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

interface Admission {
  receptionist: Receptionist;
  caller: Pick<CallHeader, "line" | "from" | "to">;
  /** Makes the call's line, where that is more than this one stream. */
  lineOver?: (stream: MediaStreamLine) => Line;
  onAnswered?: (call: LiveCall, stream: MediaStreamLine) => void;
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
  readonly #calls = new Map<LiveCall, { line: Line; lineName: string }>();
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

  /** Holds a new socket until its `start` frame, which `admit` judges. */
  accept(socket: WebSocket, admit: (start: StreamStart) => Admission | Return | Refusal): void {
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
      const frame = readFrame(data, isBinary);
      if (frame.event === "malformed") lack = frame.reason;
      if (frame.event !== "start") {
        if (++frames > framesBeforeStart) refuse({ code: CLOSE.notAllowed, reason: lack });
        return;
      }
      const verdict = admit(frame);
      if ("code" in verdict) return refuse(verdict);
      const isNewCall = "receptionist" in verdict;
      if (isNewCall && this.#draining) return refuse({ code: CLOSE.tryLater, reason: "the server is stopping" });
      stopWaiting();
      const stream = new MediaStreamLine({ socket, streamSid: frame.streamSid, limits: this.#limits, log: this.#log });
      if (isNewCall) this.#putThrough(stream, frame, verdict);
      else this.#guard(stream, () => verdict.resume(stream));
    };
    const deadline = setTimeout(() => refuse({ code: CLOSE.notAllowed, reason: lack }), startMs);
    this.#unstarted.add(socket);
    socket.on("message", onFrame).on("close", stopWaiting);
  }

  /** Takes no more calls, gives the live ones `drainMs` to finish, then stops them. */
  async drain(drainMs: number): Promise<void> {
    this.#draining = true;
    await this.#untilIdle(drainMs);
    for (const [call, { line }] of this.#calls) this.#guard(line, () => call.stop());
    await this.#untilIdle(this.#limits.stopMs);
    for (const call of this.#calls.keys()) this.#log.error({ call: call.id }, "A call did not end when told to stop");
  }

  #putThrough(stream: MediaStreamLine, { streamSid, callSid }: StreamStart, admission: Admission): void {
    const { receptionist, caller, lineOver, onAnswered } = admission;
    const line = lineOver?.(stream) ?? stream;
    this.#guard(line, () => {
      const call = receptionist.answer(line, caller);
      stream.call = call.id;
      this.#calls.set(call, { line, lineName: caller.line });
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
