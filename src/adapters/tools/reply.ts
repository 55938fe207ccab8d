// What every kind of tool may answer.
import { text as readText } from "node:stream/consumers";
import type { Json } from "../../dialog/script.ts";
import { BadReply } from "../http/reply.ts";

const MOST_NESTING = 64;

export const tooLarge = (mostBytes: number) =>
  new BadReply(`the reply is larger than the limit of ${mostBytes} bytes (maxToolReplyBytes)`);

export function checkSize(text: string, mostBytes: number): void {
  if (Buffer.byteLength(text) > mostBytes) throw tooLarge(mostBytes);
}

/** Stops reading at the limit. */
export function readBody(body: AsyncIterable<Uint8Array>, mostBytes: number): Promise<string> {
  async function* chunks() {
    let length = 0;
    for await (const chunk of body) {
      length += chunk.length;
      if (length > mostBytes) throw tooLarge(mostBytes);
      yield chunk;
    }
  }
  return readText(chunks());
}

export function replyValue(text: string): Json {
  let value: Json;
  try {
    value = JSON.parse(text);
  } catch {
    return text.trim() || null;
  }
  if (isDeeperThan(MOST_NESTING, value)) throw new BadReply(`the reply is nested more than ${MOST_NESTING} deep`);
  return value;
}

function isDeeperThan(depth: number, value: Json): boolean {
  if (value === null || typeof value !== "object") return false;
  return depth === 0 || Object.values(value).some((item) => isDeeperThan(depth - 1, item));
}
