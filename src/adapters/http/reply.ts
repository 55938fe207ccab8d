/** A reply that cannot be used. The message is Turno's own, so it is safe to journal. */
export class BadReply extends Error {}

/** A body's chunks, until there are too many. */
export async function* limited(body: AsyncIterable<Uint8Array> | null, mostMiB: number): AsyncGenerator<Uint8Array> {
  let length = 0;
  for await (const chunk of body ?? []) {
    length += chunk.length;
    if (length > mostMiB * 2 ** 20) throw new BadReply(`the reply is larger than ${mostMiB} MiB`);
    yield chunk;
  }
}
