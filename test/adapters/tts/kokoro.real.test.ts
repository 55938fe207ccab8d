// Kokoro takes about as long as the speech that it makes, so the sentences are few and short.
import { expect, test } from "vitest";
import { openLocalRecogniser } from "../../../src/adapters/stt/local.ts";
import { openLocalVoice } from "../../../src/adapters/tts/local.ts";
import { joinSamples } from "../../../src/audio/pcm.ts";

const languages = ["es", "en"];
const never = new AbortController().signal;
const [voice, recogniser] = await Promise.all([
  openLocalVoice({ provider: "local", engine: "kokoro", threads: 2 }, languages),
  openLocalRecogniser({ provider: "local" }, languages),
]);

async function heard(text: string, language: string, sampleRate: number): Promise<string> {
  const chunks = [];
  for await (const { samples } of voice.speak({ text, language, sampleRate }, never)) chunks.push(samples);
  const samples = joinSamples(chunks);
  return recogniser.transcribe({ samples, sampleRate, languages: [language], expect: "open_ended", hints: [] }, never);
}

test("English words inside Spanish are understood", async () => {
  expect(await heard("Reinicia el firewall y haz un backup.", "es", 16_000)).toMatch(/inicia el firewall y .* backup/i);
});

test("an abort ends a sentence in mid-piece, and the next is understood on a telephone line", async () => {
  const controller = new AbortController();
  const sound = voice.speak({ text: "Wait.", language: "en", sampleRate: 8000 }, controller.signal);
  const first = sound[Symbol.asyncIterator]().next();
  controller.abort(new Error("cut in"));
  await expect(first).rejects.toThrow("cut in");
  expect(await heard("Sure, I will check that now.", "en", 8000)).toMatch(/sure,? I will check that now/i);
});
