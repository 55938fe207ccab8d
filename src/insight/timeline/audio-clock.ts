import type { JournalEntry } from "../../runtime/records.ts";

/**
 * The journal with its times moved from the wall's clock to the audio's, which stands still while the line does.
 * The events that carry both times tie the two together.
 */
export function onAudioClock(journal: readonly JournalEntry[]): JournalEntry[] {
  const ties: { index: number; wallMs: number; audioMs: number }[] = [];
  journal.forEach(({ kind, atMs, body }, index) => {
    // A tick may be offered again later, so only a new time counts.
    if (kind === "event" && "atMs" in body && body.atMs > (ties.at(-1)?.audioMs ?? 0))
      ties.push({ index, wallMs: atMs, audioMs: body.atMs });
  });
  let next = 0;
  return journal.map((entry, index) => {
    if (ties[next]?.index === index) next++;
    const { wallMs = 0, audioMs = 0 } = ties[next - 1] ?? {};
    return { ...entry, atMs: Math.round(Math.min(audioMs + entry.atMs - wallMs, ties[next]?.audioMs ?? Infinity)) };
  });
}
