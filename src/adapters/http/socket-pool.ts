// Keeps sockets open between uses, so that a sentence does not wait for a handshake.
import { ServiceSocket, type SocketAddress } from "./socket.ts";

const IDLE_MS = 300_000;

export class SocketPool<Message> {
  readonly #address: SocketAddress;
  /** Each with the timer that closes it. */
  readonly #idle = new Map<ServiceSocket<Message>, NodeJS.Timeout>();

  constructor(address: SocketAddress) {
    this.#address = address;
  }

  /** The one used last, so that those left over from a busy spell expire. */
  take(): ServiceSocket<Message> {
    const socket = [...this.#idle.keys()].at(-1) ?? this.connect();
    this.#forget(socket);
    socket.holdProcess(true);
    return socket;
  }

  connect(): ServiceSocket<Message> {
    const socket = new ServiceSocket<Message>(this.#address);
    return socket.on("error", () => this.#forget(socket));
  }

  keep(socket: ServiceSocket<Message>): void {
    if (socket.isClosed) return;
    const expire = () => {
      this.#forget(socket);
      socket.close();
    };
    socket.holdProcess(false);
    this.#idle.set(socket, setTimeout(expire, IDLE_MS).unref());
  }

  keepSpare(): void {
    if (!this.#idle.size) this.keep(this.connect());
  }

  #forget(socket: ServiceSocket<Message>): void {
    clearTimeout(this.#idle.get(socket));
    this.#idle.delete(socket);
  }
}
