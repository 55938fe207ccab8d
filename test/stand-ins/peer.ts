// One client's WebSocket, as a stand-in sees it.
import type { WebSocket } from "ws";

/** Handles one frame: text, or else bytes. What it throws is told to the client in the service's own format. */
export type Session = (frame: string | Buffer) => void;

export interface SocketRoute {
  open(peer: Peer): Session;
  errorOf(message: string): object;
}

export class Peer {
  readonly socket: WebSocket;
  readonly url: URL;
  readonly frames: (string | Buffer)[] = [];
  readonly closed: Promise<unknown>;
  /** Reads, but answers nothing. */
  isMute = false;
  pings = 0;
  readonly #route: SocketRoute;

  constructor(socket: WebSocket, url: URL, route: SocketRoute) {
    this.socket = socket;
    this.url = url;
    this.#route = route;
    this.closed = new Promise((resolve) => socket.on("close", resolve));
    const session = route.open(this);
    socket.on("error", () => socket.terminate());
    socket.on("ping", () => this.pings++);
    socket.on("message", (data: Buffer, isBinary) => {
      const frame = isBinary ? data : String(data);
      this.frames.push(frame);
      try {
        session(frame);
      } catch (error) {
        this.complain(error instanceof Error ? error.message : String(error));
      }
    });
  }

  send(message: object): void {
    if (!this.isMute) this.socket.send(JSON.stringify(message));
  }

  complain(message: string): void {
    this.send(this.#route.errorOf(message));
  }
}

export function insist(condition: unknown, message: string): asserts condition {
  if (!condition) throw new Error(message);
}

export function jsonIn<Message>(frame: string | Buffer): Message {
  insist(typeof frame === "string", "Binary frames are not supported.");
  return JSON.parse(frame);
}
