// Kokoro may take longer than the speech that it makes, so there is one short sentence.
import { expect, test } from "vitest";
import { openLocalRecogniser } from "../../../src/adapters/stt/local.ts";
import { openLocalVoice } from "../../../src/adapters/tts/local.ts";
import { joinSamples } from "../../../src/audio/pcm.ts";

test("Kokoro's Spanish is understood, with the English words in it", async () => {
  const [languages, sampleRate, never] = [["es"], 16_000, new AbortController().signal];
  const [voice, recogniser] = await Promise.all([
    openLocalVoice({ provider: "local", engine: "kokoro", threads: 2 }, languages),
    openLocalRecogniser({ provider: "local" }, languages),
  ]);
  const request = { text: "Reinicia el firewall y haz un backup.", language: "es", sampleRate };
  const chunks = [];
  for await (const { samples } of voice.speak(request, never)) chunks.push(samples);
  const samples = joinSamples(chunks);
  const heard = await recogniser.transcribe({ samples, sampleRate, languages, expect: "open_ended", hints: [] }, never);
  expect(heard).toMatch(/inicia .* firewall y .* backup/i);
});
