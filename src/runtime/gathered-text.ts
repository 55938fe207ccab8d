// An LLM's text, in fewer pieces. Nothing can be said before a sentence ends, and each piece costs a step of the chart.
import type { Clock, ModelOutput } from "./ports.ts";

/** So that the chart still sees a slow LLM at work. */
const LONGEST_HELD_MS = 200;
const MID_SENTENCE = /^ ?\p{L}+ ?$/u;

/** The first piece comes at once, as do one that may end a sentence and the one after it, which shows whether it did. */
export async function* withGatheredText(outputs: AsyncIterable<ModelOutput>, clock: Clock): AsyncIterable<ModelOutput> {
  let held = "";
  let heldUntil = -Infinity;
  for await (const output of outputs) {
    if (output.type !== "text") {
      yield output;
      continue;
    }
    held += output.text;
    const isMidSentence = MID_SENTENCE.test(output.text);
    if (isMidSentence && clock.now() < heldUntil) continue;
    yield { type: "text", text: held };
    held = "";
    heldUntil = isMidSentence ? clock.now() + LONGEST_HELD_MS : -Infinity;
  }
  if (held) yield { type: "text", text: held };
}
