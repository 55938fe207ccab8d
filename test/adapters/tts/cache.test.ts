import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { CachedVoice } from "../../../src/adapters/tts/cache.ts";
import { fixedSentences } from "../../../src/dialog/fixed-sentences.ts";
import { LANGUAGES } from "../../../src/language/index.ts";
import { agentOf, BOOKING } from "../../stand-ins/agents.ts";

const FIXED = { text: "How can I help you?", language: "en" };

function cached(chunk = {}) {
  const folder = mkdtempSync(join(tmpdir(), "turno-speech-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const rendered = [];
  const voice = {
    id: "test",
    async *speak({ text }) {
      rendered.push(text);
      yield { samples: new Float32Array(800).fill(0.25), ...chunk };
    },
  };
  return { voice: new CachedVoice(voice, [FIXED], folder, { warn() {} }), rendered, files: () => readdirSync(folder) };
}

async function lengthOf(voice, speech) {
  let length = 0;
  for await (const { samples } of voice.speak({ ...speech, sampleRate: 8000 }, new AbortController().signal))
    length += samples.length;
  return length;
}

test("a fixed sentence is rendered once, and kept on disk", async () => {
  const { voice, rendered, files } = cached();
  expect([await lengthOf(voice, FIXED), await lengthOf(voice, FIXED)]).toEqual([800, 800]);
  expect(rendered).toHaveLength(1);
  expect(files()).toHaveLength(1);
});

test("neither a caller's words nor a fallback voice are kept", async () => {
  const [own, fallback] = [cached(), cached({ substitute: true })];
  await lengthOf(own.voice, { text: "Thank you, Ann Lee.", language: "en" });
  await lengthOf(fallback.voice, FIXED);
  expect([...own.files(), ...fallback.files()]).toEqual([]);
});

test.each(LANGUAGES)("the apology in %s needs no voice", async (language) => {
  const { voice, rendered } = cached();
  expect(await lengthOf(voice.lastResort, { text: "Sorry.", language })).toBeGreaterThan(3 * 8000);
  expect(rendered).toEqual([]);
});

test("a language with no recorded apology gets the English one", async () => {
  const lengthIn = (language) => lengthOf(cached().voice.lastResort, { text: "Sorry.", language });
  expect(await lengthIn("fr")).toBe(await lengthIn("en"));
});

test("the fixed sentences of a template are found, with the greeting and the fillers first", () => {
  const { first, rest } = fixedSentences(agentOf(BOOKING).script);
  const texts = (sentences) => sentences.map(({ text }) => text);
  expect(texts(first)).toEqual(expect.arrayContaining(["How can I help you?", "Let me check that day."]));
  expect(texts(rest)).toEqual(expect.arrayContaining(["Let me read that back to you.", "Shall I book it?"]));
  expect(texts(rest).filter((text) => text.startsWith("It is"))).toEqual([]);
});
