import { onTestFinished } from "vitest";
import type { LoopbackService } from "../stand-ins/loopback.ts";

export const neverAborted = () => new AbortController().signal;

/** Starts a stand-in for the length of one test. */
export function started<Service extends LoopbackService>(service: Service): Promise<Service> {
  onTestFinished(() => service.close());
  return service.start();
}

/** Reads a stream into `seen`, which keeps what came before a failure. */
export async function collect<T>(stream: AsyncIterable<T>, seen: T[] = []): Promise<T[]> {
  for await (const item of stream) seen.push(item);
  return seen;
}
