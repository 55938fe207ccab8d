// Whether Smart Turn v3, Daily's audio end-of-turn model, judges a pause better than the words do. After `npm run build`:
//   node test/benchmarks/smart-turn.js FOLDER MODEL.onnx [--rows]
// MODEL is smart-turn-v3.2-cpu.onnx, from the pipecat-ai wheel on PyPI. FOLDER holds ami-audio, fleurs-es, asterisk-es
// and asterisk-ru. Pauses are found and transcribed as in a call, and labelled by rule from each set's own text.
// The model was made for 16 kHz sound, and these recordings are heard at 8 kHz.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { openLocalRecogniser } from "../../dist/adapters/stt/local.js";
import { logMelSpectrogram, WHISPER_RATE } from "../../dist/adapters/stt/whisper/spectrogram.js";
import { hintsFor, understand } from "../../dist/language/index.js";
import { joinSamples } from "../../dist/media/codecs/pcm.js";
import { resample } from "../../dist/media/codecs/resample.js";
import { readWav } from "../../dist/media/codecs/wav.js";
import { openVoiceDetector } from "../../dist/media/vad/silero.js";
import { GraphBuilder } from "../../dist/onnx/graph.js";
import { Tensor } from "../../dist/onnx/runtime.js";
import { openSession } from "../../dist/onnx/session.js";
import { soundFrames } from "./sound-runs.js";

const RATE = 8000;
/** The shortest pause, and how much of each is heard, so that its length does not give the label away. */
const PAUSE_S = 0.2;
const LEAD_S = 0.3;
const WINDOW_SAMPLES = 8 * WHISPER_RATE;
/** The makers' own. Nothing is tuned here. */
const THRESHOLD = 0.5;
/** Whether each takes a pause as the end of the turn. */
const JUDGES = {
  words: ({ complete }) => complete,
  model: ({ probability }) => probability > THRESHOLD,
  "model may lengthen": ({ complete, probability }) => complete && probability > THRESHOLD,
  "model may shorten": ({ complete, probability }) => complete || probability > THRESHOLD,
};

const { values: options, positionals } = parseArgs({ allowPositionals: true, options: { rows: { type: "boolean" } } });
const [folder, modelFile] = positionals;
if (!modelFile) {
  console.error("usage: node test/benchmarks/smart-turn.js FOLDER MODEL.onnx [--rows]");
  process.exit(2);
}

const model = await openSession(modelFile);
const graph = new GraphBuilder();
const spectrogram = await graph.open({ features: logMelSpectrogram(graph, graph.input("samples"), 80) });
const detector = await openVoiceDetector();
const recogniser = await openLocalRecogniser({ provider: "local" }, ["en", "es", "ru"]);
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

/** The model hears the last 8 s at 16 kHz, padded in front and then scaled to a mean of 0 and a variance of 1. */
async function probabilityOfEnd(samples) {
  const last = resample(samples, RATE, WHISPER_RATE).subarray(-WINDOW_SAMPLES);
  const padded = joinSamples([new Float32Array(WINDOW_SAMPLES - last.length), last]);
  const mean = sum(padded) / WINDOW_SAMPLES;
  const deviation = Math.sqrt(sum(padded.map((sample) => (sample - mean) ** 2)) / WINDOW_SAMPLES + 1e-7);
  const scaled = padded.map((sample) => (sample - mean) / deviation);
  const { features } = await spectrogram.run({ samples: new Tensor(scaled) });
  const outputs = await model.run({ input_features: features });
  return outputs[model.outputNames[0]].data[0];
}

/** Each recording, with its stretches of sound between pauses, in seconds. */
async function* recordings(set, index, isKept = () => true) {
  const lines = readFileSync(join(folder, set, index), "utf8")
    .trim()
    .split("\n");
  for (const row of lines.map((line) => JSON.parse(line)).filter(isKept)) {
    const wav = readWav(readFileSync(join(folder, set, row.file)));
    const gap = new Float32Array(PAUSE_S * RATE);
    const samples = joinSamples([resample(wav.samples, wav.sampleRate, RATE), gap]);
    const sounds = [];
    for (const { isVoice, sinceMs, atMs } of await soundFrames(detector, samples, RATE)) {
      if (sinceMs / 1000 - (sounds.at(-1)?.end ?? -Infinity) >= PAUSE_S) sounds.push({ start: sinceMs / 1000 });
      Object.assign(sounds.at(-1), { end: atMs / 1000 }, isVoice && { isVoice: true });
    }
    const cut = (start, end) => samples.slice(Math.max(0, start - LEAD_S) * RATE, (end + PAUSE_S) * RATE);
    yield { ...row, cut, voices: sounds.filter(({ isVoice }) => isVoice) };
  }
}

/**
 * Unfinished: the same speaker goes on with a word in lower case, which AMI writes only inside a sentence.
 * Finished: the speaker adds nothing for a second, and then nothing in lower case. Other pauses are left out.
 */
async function* meetingPauses(set) {
  for await (const { file, words: all, duration_s, voices, cut } of recordings(set, "excerpts.jsonl")) {
    const words = all.filter(({ text }) => !text.startsWith("<"));
    for (const { end } of voices.filter((voice) => voice.end < duration_s - 1)) {
      // The word times take in most silences, so they only tell which word a pause follows.
      const last = words.findLast(({ start }) => start < end - 0.1);
      if (!last || last.end < end - 0.3) continue;
      const own = words.filter(({ speaker }) => speaker === last.speaker);
      const next = own[own.indexOf(last) + 1];
      const goesOn = next !== undefined && /^\p{Ll}/u.test(next.text);
      if (goesOn ? next !== words[words.indexOf(last) + 1] : next?.start - last.end < 1) continue;
      const first = own.findLast((word, i) => word.start <= last.start && !(word.start - own[i - 1]?.end < 1));
      const said = own.slice(own.indexOf(first), own.indexOf(last) + 1).map(({ text }) => text);
      yield { file, end, said: said.join(" "), isFinished: !goesOn, samples: cut(first.start, end) };
    }
  }
}

/** In a recording of one whole sentence, the last pause is finished and the others are not. */
async function* sentencePauses(set) {
  // FLEURS has no full stops. An Asterisk prompt without one is often half a sentence.
  const isSentence = ({ text }) => set === "fleurs-es" || /^\p{Lu}[^.?!]* [^.?!]*[.?!]$/u.test(text);
  for await (const { file, text, voices, cut } of recordings(set, "clips.jsonl", isSentence)) {
    for (const { end } of voices)
      yield { file, end, said: text, isFinished: end === voices.at(-1).end, samples: cut(voices[0].start, end) };
  }
}

async function judge({ samples, ...pause }, language) {
  const expect = "open_ended";
  const request = { samples, sampleRate: RATE, languages: [language], expect, hints: hintsFor({ expect }, language) };
  const heard = await recogniser.transcribe(request, new AbortController().signal);
  const { complete } = understand(heard, { expect }, { language, region: "US", now: "2026-03-02T09:00" });
  const before = process.cpuUsage();
  const probability = await probabilityOfEnd(samples);
  const { user, system } = process.cpuUsage(before);
  return { ...pause, heard, complete, probability, cpuMs: (user + system) / 1000 };
}

/** McNemar's exact test, two-sided. It takes the pauses as independent, though many share a voice. */
function chanceOf(mended, broken) {
  const count = mended + broken;
  const terms = [0.5 ** count];
  for (let k = 1; k <= Math.min(mended, broken); k++) terms.push((terms.at(-1) * (count - k + 1)) / k);
  return Math.min(1, 2 * sum(terms));
}

/** In brackets: how many of the words' errors are mended, and how many are added. */
function errors(rows, takesAsEnd) {
  const wrong = rows.filter((row) => takesAsEnd(row) !== row.isFinished);
  const broken = wrong.filter((row) => row.complete === row.isFinished).length;
  const mended = rows.filter((row) => row.complete !== row.isFinished && !wrong.includes(row)).length;
  const change = mended + broken ? ` (-${mended} +${broken}, p = ${chanceOf(mended, broken).toPrecision(2)})` : "";
  return `${wrong.length}/${rows.length}${change}`;
}

function report(title, rows) {
  const [unfinished, finished] = [false, true].map((label) => rows.filter(({ isFinished }) => isFinished === label));
  const orders = finished.flatMap((a) => unfinished.map((b) => (Math.sign(a.probability - b.probability) + 1) / 2));
  const area = orders.length ? (sum(orders) / orders.length).toFixed(2) : "undefined";
  console.log(`${title}: the model's area under the ROC curve is ${area}`);
  const scores = Object.entries(JUDGES).map(([name, takesAsEnd]) => [
    name,
    {
      "unfinished taken as finished": errors(unfinished, takesAsEnd),
      "finished kept waiting": errors(finished, takesAsEnd),
    },
  ]);
  console.table(Object.fromEntries(scores));
}

const all = [];
for (const [set, language, pausesIn] of [
  ["ami-audio", "en", meetingPauses],
  ["fleurs-es", "es", sentencePauses],
  ["asterisk-es", "es", sentencePauses],
  ["asterisk-ru", "ru", sentencePauses],
]) {
  const rows = [];
  for await (const pause of pausesIn(set)) rows.push(await judge(pause, language));
  if (options.rows) for (const row of rows) console.log(JSON.stringify({ set, ...row }));
  report(set, rows);
  all.push(...rows);
}
report("all", all);

const times = all.map(({ cpuMs }) => Math.round(cpuMs)).sort((a, b) => a - b);
const [fastest, median, slow] = [0, 0.5, 0.95].map((share) => times[Math.floor(share * times.length)]);
console.log(`processor time with features: fastest ${fastest} ms, median ${median} ms, 95th percentile ${slow} ms`);
