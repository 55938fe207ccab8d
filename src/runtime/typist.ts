import type { CommandOf } from "../call/events.ts";
import type { TranscriptEntry } from "./records.ts";
import type { Mouth } from "./speaker.ts";
import type { Report } from "./wiring.ts";

/** The agent's mouth on a typed line: a sentence is ready at once, and is heard the moment it is released. */
export function typist(report: Report, onHeard: (entry: TranscriptEntry) => void): Mouth {
  const prepared = new Map<number, CommandOf<"speech.prepare">>();
  return {
    prepare(sentence) {
      prepared.set(sentence.id, sentence);
      report({ type: "speech.ready", generation: sentence.generation, id: sentence.id });
    },
    play(id) {
      const sentence = prepared.get(id);
      if (!sentence) return;
      prepared.delete(id);
      onHeard({ speaker: "agent", text: sentence.text });
      report({ type: "playback.finished", generation: sentence.generation, id, atMs: 0 });
    },
    drop: (id) => prepared.delete(id),
    clear: () => prepared.clear(),
    setVolume() {},
  };
}
