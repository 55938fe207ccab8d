import { setTimeout as sleep } from "node:timers/promises";
import { onTestFinished, vi } from "vitest";
import type { LoopbackService } from "../stand-ins/loopback.ts";

export const neverAborted = () => new AbortController().signal;

/** Starts a stand-in for the length of one test. */
export function started<Service extends LoopbackService>(service: Service): Promise<Service> {
  onTestFinished(() => service.close());
  return service.start();
}

/** For the length of one test, an adapter's timers move only when told to. */
export function stopTime(): void {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "setInterval", "clearInterval"] });
  onTestFinished(() => void vi.useRealTimers());
}

/** Unlike `vi.waitUntil`, it leaves stopped time alone. */
export async function until<T>(found: () => T): Promise<NonNullable<T>> {
  for (let tries = 0; tries < 15_000; tries++) {
    const value = found();
    if (value) return value;
    await sleep(2);
  }
  throw new Error(`never true: ${found}`);
}

/** Reads a stream into `seen`, which keeps what came before a failure. */
export async function collect<T>(stream: AsyncIterable<T>, seen: T[] = []): Promise<T[]> {
  for await (const item of stream) seen.push(item);
  return seen;
}
