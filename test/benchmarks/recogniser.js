// The local recogniser's accuracy and speed. After `npm run build`:
//   node test/benchmarks/recogniser.js FOLDER [--only PATTERN] [--model NAME] [--misses]
// Each 8 kHz clip is cut as a call cuts it, transcribed, and read by the engine's own parser. A sentence is right if it is
// within 20% of its script's letters. The recogniser's thresholds and prompts were tuned on these same clips and phrases.
// Piper says a phrase differently each time, so its rows vary. `--only Russian` runs the Russian sets.
//
// FOLDER holds one folder for each set, with 8 kHz WAV files and a clips.jsonl of {"file", "text"} lines. `digits` has
// only files, named DIGIT_SPEAKER_TAKE.wav. real-sound.js and smart-turn.js read the same folder. Each is a sample of:
//   speech-commands  Speech Commands, by volunteers, collected by Pete Warden at Google (CC BY 4.0)
//   digits           Free Spoken Digit Dataset, by its contributors, maintained by Zohar Jackson (CC BY-SA 4.0)
//   asterisk-es      Asterisk core sounds in Spanish, by Allison Smith (CC BY-SA 3.0)
//   asterisk-ru      Asterisk core sounds in Russian, by ivrvoice.ru (CC BY 3.0)
//   ami-audio        The AMI Meeting Corpus, by the AMI consortium (CC BY 4.0)
//   fleurs-es        FLEURS, by Google: Conneau et al., 2022 (CC BY 4.0)
//   ambience         The sounds of Blanket, by Freesound and SoundBible contributors (public domain, CC0 or CC BY)
//   coughs           covid19-cough/dataset, by the covid19-cough project (CC0 1.0)
//   esc10            ESC-10, by Freesound contributors, labelled by Karol J. Piczak (CC BY 3.0)

import { readdirSync, readFileSync } from "node:fs";
import { loadavg } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { distance } from "fastest-levenshtein";
import { openLocalRecogniser } from "../../dist/adapters/stt/local.js";
import { openLocalVoice } from "../../dist/adapters/tts/local.js";
import { hintsFor, understand, withoutPhantoms, wordsOf } from "../../dist/language/index.js";
import { joinSamples } from "../../dist/media/codecs/pcm.js";
import { resample } from "../../dist/media/codecs/resample.js";
import { readWav } from "../../dist/media/codecs/wav.js";
import { openVoiceDetector } from "../../dist/media/vad/silero.js";
import { modelProcessStatus } from "../../dist/onnx/model.js";
import { soundFrames } from "./sound-runs.js";

const RATE = 8000;
const DIGITS = "zero one two three four five six seven eight nine".split(" ");
const CIFRAS = "cero uno dos tres cuatro cinco seis siete ocho nueve".split(" ");
/** A Monday. */
const NOW = "2026-03-02T09:00";
/** What is said, the kind of answer that is due, and the value meant or a word that must be heard. */
const PHRASES = {
  en: [
    ["I need an appointment.", "open_ended", /appointment/i],
    ["I would like to book a cleaning.", "open_ended", /cleaning/i],
    ["What time do you close?", "open_ended", /time do you close/i],
    ["Thursday.", "date", "2026-03-05"],
    ["Tomorrow.", "date", "2026-03-03"],
    ["Friday, please.", "date", "2026-03-06"],
    ["March twelfth.", "date", "2026-03-12"],
    ["Ten a.m.", "time", "10:00"],
    ["Nine thirty.", "time", "09:30"],
    ["Three in the afternoon.", "time", "15:00"],
    ["John Smith.", "name", "John Smith"],
    ["My name is Mary Johnson.", "name", "Mary Johnson"],
    ["Two zero two, five five five, zero one four seven.", "phone", "+12025550147"],
    ["Four one five five five five zero one nine eight.", "phone", "+14155550198"],
    ["Yes.", "yes_no", true],
    ["Yes, please.", "yes_no", true],
    ["No.", "yes_no", false],
    ["No, thank you.", "yes_no", false],
  ],
  es: [
    ["Necesito una cita.", "open_ended", /una cita/i],
    ["Hola, quiero hacer una cita con el dentista.", "open_ended", /una cita/i],
    ["¿A qué hora cierran?", "open_ended", /qu[eé] hora/i],
    ["El jueves.", "date", "2026-03-05"],
    ["Mañana.", "date", "2026-03-03"],
    ["El viernes, por favor.", "date", "2026-03-06"],
    ["El doce de marzo.", "date", "2026-03-12"],
    ["A las diez de la mañana.", "time", "10:00"],
    ["A las nueve y media.", "time", "09:30"],
    ["A las tres de la tarde.", "time", "15:00"],
    ["Juan Pérez.", "name", "Juan Pérez"],
    ["Me llamo María García.", "name", "María García"],
    ["Dos cero dos, cinco cinco cinco, cero uno cuatro siete.", "phone", "+12025550147"],
    ["Cuatro uno cinco cinco cinco cinco cero uno nueve ocho.", "phone", "+14155550198"],
    ["Sí.", "yes_no", true],
    ["Sí, por favor.", "yes_no", true],
    ["No.", "yes_no", false],
    ["No, gracias.", "yes_no", false],
  ],
};
const CALLERS = [
  ["en", "en_US-ljspeech-medium"],
  ["en", "en_US-john-medium"],
  ["en", "espeak"],
  ["es", "espeak"],
];

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: { only: { type: "string", default: "" }, model: { type: "string" }, misses: { type: "boolean" } },
});
const [folder] = positionals;
if (!folder) {
  console.error("usage: node test/benchmarks/recogniser.js FOLDER [--only PATTERN] [--model NAME] [--misses]");
  process.exit(2);
}

const recogniser = await openLocalRecogniser({ provider: "local", model: options.model }, ["en", "es", "ru"]);
const detector = await openVoiceDetector();
const never = new AbortController().signal;
const isWanted = (title) => new RegExp(options.only).test(title);

function recordings(set) {
  const lines = readFileSync(join(folder, set, "clips.jsonl"), "utf8");
  const rows = lines
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  return rows.map((row) => ({ ...row, samples: readSamples(join(folder, set, row.file)) }));
}

function readSamples(file) {
  const { samples, sampleRate } = readWav(readFileSync(file));
  return resample(samples, sampleRate, RATE);
}

async function synthesise(text, language, name) {
  const voice = await openLocalVoice({ provider: "local", voice: name }, [language]);
  const chunks = [];
  for await (const { samples } of voice.speak({ text, language, sampleRate: RATE }, never)) chunks.push(samples);
  return joinSamples(chunks);
}

/** The agent speaks English and one other language. */
function requestFor(samples, expect, language, other = "es") {
  const languages = [language, language === "en" ? other : "en"];
  return { samples, sampleRate: RATE, languages, expect, hints: hintsFor({ expect }, language) };
}

/** Cuts the sound as a call does: from 300 ms before it begins to 100 ms after it ends. */
async function hear({ samples: sound, expect, language, other }) {
  const gap = new Float32Array(0.4 * RATE);
  const samples = joinSamples([gap, sound, gap]);
  const runs = await soundFrames(detector, samples, RATE);
  if (runs.length === 0) return "";
  const frameSamples = runs[0].samples.length;
  const frameMs = (1000 * frameSamples) / RATE;
  const indexAt = (ms) => Math.max(0, Math.floor(ms / frameMs) * frameSamples);
  const cut = samples.subarray(indexAt(runs[0].sinceMs - 300), indexAt(runs.at(-1).atMs + 100));
  const text = await recogniser.transcribe(requestFor(cut, expect, language, other), never);
  return withoutPhantoms(text, runs.filter(({ isVoice }) => isVoice).length * frameMs >= 90);
}

function valueIn(text, expect, language) {
  const openRanges = [["09:00", "18:00"]];
  return understand(text, { expect }, { language, region: "US", now: NOW, openRanges }).value;
}

/** `judge` names a clip's outcome. Any but "right" is a miss. */
async function measure(title, clips, judge) {
  if (!isWanted(title)) return;
  const counts = { right: 0 };
  const all = await clips();
  for (const clip of all) {
    const text = await hear(clip);
    const outcome = judge(text, clip);
    counts[outcome] = (counts[outcome] ?? 0) + 1;
    if (options.misses && outcome !== "right") console.log(`  ${outcome}: ${clip.file} -> ${JSON.stringify(text)}`);
  }
  const tally = Object.entries(counts).map(([outcome, count]) => `${count} ${outcome}`);
  console.log(`${title}: ${tally.join(", ")}, of ${all.length} (${((100 * counts.right) / all.length).toFixed(1)}%)`);
}

function byValue(text, { expect, language, want }) {
  if (want instanceof RegExp) return want.test(text) ? "right" : "misheard";
  const value = valueIn(text, expect, language);
  return value === null ? "not understood" : value === want ? "right" : "wrong";
}

function byConsent(text, { language }) {
  const value = valueIn(text, "yes_no", language);
  return value === null ? "right" : `taken as ${value ? "yes" : "no"}`;
}

function byLetters(text, script) {
  const [heard, said] = [text, script].map((each) => wordsOf(each).join(" "));
  return distance(heard, said) <= said.length / 5 ? "right" : "misheard";
}

const asked = (clips, expect, language, want = () => null) =>
  clips.map((clip) => ({ ...clip, expect, language, want: want(clip) }));
const commands = (...words) => recordings("speech-commands").filter(({ text }) => words.includes(text));
const noises = () => [...recordings("coughs"), ...recordings("esc10")];
const spanish = (isKept) => recordings("asterisk-es").filter(isKept);
/** The Russian words whose file's name matches. `want` gets the number in that name. */
const russian = (name, expect, want) =>
  asked(
    recordings("asterisk-ru").filter(({ file }) => name.test(file)),
    expect,
    "ru",
    ({ file }) => want(Number(file.match(/(\d+)\.wav/)[1])),
  );

await measure("yes and no", () => asked(commands("yes", "no"), "yes_no", "en", ({ text }) => text === "yes"), byValue);
await measure("other words, not an answer", () => asked(commands("stop", ...DIGITS), "yes_no", "en"), byConsent);
// "Right" does mean yes, so what matters is that the word is not replaced by the one that was expected.
await measure("right, heard as itself", () => asked(commands("right"), "yes_no", "en", () => /right/i), byValue);
await measure(
  "noises, not an answer",
  () => asked(noises(), "yes_no", "en"),
  (text, clip) => (text && byConsent(text, clip) === "right" ? "heard as other words" : byConsent(text, clip)),
);
await measure("noises, not a Spanish answer", () => asked(noises(), "yes_no", "es"), byConsent);
await measure(
  "English digits",
  () => {
    const files = readdirSync(join(folder, "digits")).filter((file) => file.endsWith(".wav"));
    const more = files.map((file) => ({
      file,
      text: DIGITS[file[0]],
      samples: readSamples(join(folder, "digits", file)),
    }));
    return asked([...commands(...DIGITS), ...more], "digits", "en", ({ text }) => `${DIGITS.indexOf(text)}`);
  },
  byValue,
);
await measure(
  "Spanish digits",
  () =>
    asked(
      spanish(({ file }) => /digits\/\d\.wav/.test(file)),
      "digits",
      "es",
      ({ file }) => file.at(-5),
    ),
  byValue,
);
await measure(
  "Spanish sentences while English is in use",
  () =>
    asked(
      spanish(({ text }) => wordsOf(text).length >= 4),
      "open_ended",
      "en",
    ),
  (text, clip) => byLetters(...[text, clip.text].map((each) => each.replace(/\b\d\b/g, (digit) => CIFRAS[digit]))),
);

await measure("Russian digits", () => russian(/digits\/\d\.wav/, "digits", String), byValue);
await measure("Russian numbers", () => russian(/digits\/\d+\.wav/, "number", Number), byValue);
// Day 0 is Sunday, and a weekday alone is never today.
const WEEK = ["08", "09", "03", "04", "05", "06", "07"].map((day) => `2026-03-${day}`);
await measure("Russian weekdays", () => russian(/digits\/day-/, "date", (day) => WEEK[day]), byValue);
await measure(
  "Russian months",
  () => russian(/digits\/mon-/, "date", (month) => `${month < 2 ? 2027 : 2026}-${`${month + 1}`.padStart(2, "0")}-15`),
  // A month alone is no date, so a day is written before what was heard.
  (text, clip) => byValue(`15 ${text}`, clip),
);
await measure(
  "Russian sentences while English is in use",
  () =>
    asked(
      recordings("asterisk-ru").filter(({ text }) => wordsOf(text).length >= 4),
      "open_ended",
      "en",
    ).map((clip) => ({ ...clip, other: "ru" })),
  (text, clip) => byLetters(text, clip.text),
);

for (const [language, voice] of CALLERS) {
  const clips = async () => {
    const spoken = [];
    for (const [text, expect, want] of PHRASES[language]) {
      // A call opens in English, whatever its caller speaks.
      const inUse = expect === "open_ended" ? "en" : language;
      spoken.push({ file: text, expect, want, language: inUse, samples: await synthesise(text, language, voice) });
    }
    return spoken;
  };
  await measure(`booking phrases by ${voice} (${language})`, clips, byValue);
}

if (isWanted("speed")) {
  const sentence = "Hello, I would like to book a cleaning for some time next week.";
  const [word, long] = [await synthesise("Yes.", "en"), await synthesise(sentence, "en")];
  let lead = 0.3 * RATE;
  // Each request is a sample longer than the last, or the recogniser would remember it.
  const fresh = (samples, expect) => requestFor(joinSamples([new Float32Array(lead++), samples]), expect, "en");
  const time = async (title, samples, expect, before = async () => {}) => {
    const times = [];
    for (let run = 0; run < 9; run++) {
      await before(run);
      const start = performance.now();
      await recogniser.transcribe(fresh(samples, expect), never);
      times.push(Math.round(performance.now() - start));
    }
    times.sort((a, b) => a - b);
    console.log(`speed, ${title}: median ${times[4]} ms, slowest ${times[8]} ms, of 9`);
  };
  await time("one word", word, "yes_no");
  await time(`${(long.length / RATE).toFixed(1)} s of speech`, long, "open_ended");
  await time("one word straight after aborting that", word, "yes_no", (run) =>
    recogniser.transcribe(fresh(long, "open_ended"), AbortSignal.timeout(50 + 50 * run)).catch(() => {}),
  );
  console.log(
    `load average ${loadavg()[0].toFixed(1)}, memory ${Math.round((process.memoryUsage.rss() + (await modelProcessStatus()).memoryBytes) / 1e6)} MB`,
  );
}
