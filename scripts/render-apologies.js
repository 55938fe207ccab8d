// Renders assets/apology.LANGUAGE.wav, which a caller hears when no voice works at all.
// Run it after changing the stock `apology` phrase: npm run build && node scripts/render-apologies.js [VOICE]
import { readFile, writeFile } from "node:fs/promises";
import { parse } from "yaml";
import { openLocalVoice } from "../dist/adapters/tts/local.js";
import { encodeMulaw } from "../dist/audio/mulaw.js";
import { joinSamples } from "../dist/audio/pcm.js";
import { packageFile } from "../dist/package-file.js";

const sampleRate = 8000;

const { apology } = parse(await readFile(packageFile("flows/stock/phrases.yaml"), "utf8"));
const voice = await openLocalVoice({ provider: "local", voice: process.argv[2] }, Object.keys(apology));
const { signal } = new AbortController();

for (const [language, text] of Object.entries(apology)) {
  const chunks = [];
  for (const { segment } of new Intl.Segmenter(language, { granularity: "sentence" }).segment(text)) {
    for await (const { samples } of voice.speak({ text: segment, language, sampleRate }, signal)) chunks.push(samples);
  }
  const file = packageFile(`assets/apology.${language}.wav`);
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
