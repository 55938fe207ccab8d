// How well English turns are judged from their text: finished or not, backchannels and requests. After `npm run build`:
//   TURNO_SPEECH_DATA=FOLDER node test/benchmarks/turns.js [--misses]
// The sentence model learnt from all of these but SGD. scripts/train-finished.js prints its cross-validated figures.
import { parseArgs } from "node:util";
import { isBackchannel, requestIn, understand } from "../../dist/language/index.js";
import { bare, percent, phoneSentences, rowsOf } from "./turn-data.js";

const { values: options } = parseArgs({ options: { misses: { type: "boolean" } } });
const locale = { language: "en", region: "US", now: "2026-03-02T09:00" };
/** CLINC's labels, and the requests that answer them. Its "cancel" covers being told to stop talking. */
const REQUESTS = { repeat: ["repeat"], cancel: ["cancel", "stop"], goodbye: ["goodbye"] };

function report(title, texts, isMiss) {
  console.log(`${title}: ${percent(texts, isMiss)}`);
  if (options.misses) for (const text of texts.filter(isMiss)) console.log(`  ${text}`);
}

const textsOf = (rows, isKept) => rows.filter(isKept).map(({ text }) => text);
const waits = (text) => !understand(text, { expect: "open_ended" }, locale).complete;
const listens = (text) => isBackchannel(text, "en");
const asks = (text) => requestIn(text, "en");

const sentences = phoneSentences();
for (const [source, texts] of Object.entries(sentences)) {
  report(`False waits, ${source} as written`, texts, waits);
  report(`False waits, ${source} in lower case without punctuation`, texts.map(bare), waits);
}

const overlaps = rowsOf("ami-turns/overlaps.jsonl");
const backchannels = textsOf(overlaps, ({ act }) => act === "backchannel");
// A bare "yeah" is labelled both ways, and no reader of text could tell which it is.
const listeningWords = new Set(backchannels.filter((text) => !text.includes(" ")));
const saysMore = ({ act, text }) => act !== "backchannel" && text.split(" ").some((word) => !listeningWords.has(word));
report("Backchannels taken as interruptions", backchannels, (text) => !listens(text));
report("Interruptions taken as backchannels", textsOf(overlaps, saysMore), listens);

const replies = rowsOf("clinc150/answers.jsonl");
for (const [label, requests] of Object.entries(REQUESTS)) {
  const texts = textsOf(replies, (row) => row.label === label);
  report(`Requests missed, ${label}`, texts, (text) => !requests.includes(asks(text)));
}
report(
  "False requests, clinc150",
  textsOf(replies, ({ label }) => !REQUESTS[label]),
  asks,
);
for (const source of ["sgd", "nlupp", "restaurants8k"]) report(`False requests, ${source}`, sentences[source], asks);
