// Requests between two processes, either way, over Node's own channel. They arrive in the order that they were made.
import type { ChildProcess } from "node:child_process";
import type { Socket } from "node:net";
import { causeOf } from "../../support/errors.ts";

export type RequestTable = { readonly [name: string]: (...input: never[]) => unknown };

type Message = { id?: number; name: string; input: unknown[] } | { id: number; output?: unknown; error?: string };

type End = Pick<ChildProcess, "send"> & Pick<NodeJS.EventEmitter, "on">;

export class Channel<Theirs extends RequestTable> {
  readonly #end: End;
  readonly #waiting = new Map<number, { resolve(output: never): void; reject(error: Error): void }>();
  #requests = 0;
  #closedBy: Error | undefined;

  /** A request that came with a socket gets that as its first input. */
  constructor(end: End, ours: RequestTable) {
    this.#end = end;
    end.on("message", async (message: Message, socket?: Socket) => {
      // What a dead process asked for last must not outlive it.
      if (this.#closedBy) return socket?.destroy();
      if (!("name" in message)) return this.#settle(message);
      const { id, name, input } = message;
      try {
        const output = await ours[name]?.(...((socket ? [socket.on("error", () => {}), ...input] : input) as never[]));
        if (id) this.#send({ id, output });
      } catch (error) {
        if (id) this.#send({ id, error: causeOf(error) });
      }
    });
  }

  ask<Name extends keyof Theirs & string>(name: Name, ...input: Parameters<Theirs[Name]>) {
    return this.#request<Awaited<ReturnType<Theirs[Name]>>>(name, input);
  }

  /** Asks for no answer. */
  tell<Name extends keyof Theirs & string>(name: Name, ...input: Parameters<Theirs[Name]>): void {
    this.#send({ name, input });
  }

  /** Gives the socket away. Whatever this process has read from it stays here. */
  hand<Name extends keyof Theirs & string>(name: Name, ...[socket, ...input]: Parameters<Theirs[Name]>): void {
    const given: Socket = socket as never;
    // Node goes on reading until our copy is closed. `pause` does not stop that, and a stream's first frames would be lost.
    (given as { _handle?: { readStop(): void } })._handle?.readStop();
    // Node would otherwise keep count of it in both processes, and a server's closing would wait on that count.
    Object.assign(given, { server: null });
    // Our copy is ours to close: Node would keep it open for good, if the other process died before it took the socket.
    const close = () => given.destroy();
    this.#request(name, input, given).then(close, close);
  }

  /** For when the other process has gone. */
  close(reason: Error): void {
    this.#closedBy = reason;
    for (const { reject } of this.#waiting.values()) reject(reason);
    this.#waiting.clear();
  }

  #request<Output>(name: string, input: unknown[], socket?: Socket): Promise<Output> {
    return new Promise((resolve, reject) => {
      if (this.#closedBy) throw this.#closedBy;
      const id = ++this.#requests;
      this.#send({ id, name, input }, socket);
      this.#waiting.set(id, { resolve, reject });
    });
  }

  #send(message: Message, socket?: Socket): void {
    // It fails only if the other process has gone, which its exit reports.
    this.#end.send(message, socket, { keepOpen: true }, () => {});
  }

  #settle({ id, output, error }: { id: number; output?: unknown; error?: string }): void {
    const waiting = this.#waiting.get(id);
    this.#waiting.delete(id);
    if (error === undefined) waiting?.resolve(output as never);
    else waiting?.reject(new Error(error));
  }
}
