// Renders assets/apology.LANGUAGE.wav, which a caller hears when no voice works at all.
// Run it after changing or translating the stock `apology` phrase:
//   npm run build && node scripts/render-apologies.js [--voice VOICE] [LANGUAGE...]
import { readFile, writeFile } from "node:fs/promises";
import { parseArgs } from "node:util";
import { parse } from "yaml";
import { openLocalVoice } from "../dist/adapters/tts/local.js";
import { apologyFile } from "../dist/agent/stock.js";
import { encodeMulaw } from "../dist/audio/mulaw.js";
import { joinSamples } from "../dist/audio/pcm.js";
import { packageFile } from "../dist/package-file.js";

const sampleRate = 8000;

const { apology } = parse(await readFile(packageFile("flows/stock/phrases.yaml"), "utf8"));
const { values, positionals } = parseArgs({ allowPositionals: true, options: { voice: { type: "string" } } });
const languages = positionals.length ? positionals : Object.keys(apology);
const voice = await openLocalVoice({ provider: "local", voice: values.voice }, languages);
const { signal } = new AbortController();

for (const language of languages) {
  const text = apology[language];
  if (!text) throw new Error(`flows/stock/phrases.yaml has no apology in "${language}".`);
  const chunks = [];
  for (const { segment } of new Intl.Segmenter(language, { granularity: "sentence" }).segment(text)) {
    for await (const { samples } of voice.speak({ text: segment, language, sampleRate }, signal)) chunks.push(samples);
  }
  const file = apologyFile(language);
  await writeFile(file, mulawWav(encodeMulaw(joinSamples(chunks))));
  console.log(`${file}: ${text}`);
}

function mulawWav(bytes) {
  const format = Buffer.alloc(18);
  format.writeUInt16LE(7, 0); // mu-law
  format.writeUInt16LE(1, 2); // channels
  format.writeUInt32LE(sampleRate, 4);
  format.writeUInt32LE(sampleRate, 8); // bytes a second
  format.writeUInt16LE(1, 12); // bytes a frame
  format.writeUInt16LE(8, 14); // bits a sample
  return chunk("RIFF", Buffer.concat([Buffer.from("WAVE"), chunk("fmt ", format), chunk("data", bytes)]));
}

function chunk(name, body) {
  const header = Buffer.alloc(8);
  header.write(name);
  header.writeUInt32LE(body.length, 4);
  return Buffer.concat([header, body, Buffer.alloc(body.length % 2)]);
}
