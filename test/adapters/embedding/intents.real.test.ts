import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { loadClassifier } from "../../../src/adapters/embedding/classifier.ts";
import { openLocalEmbedder } from "../../../src/adapters/embedding/local.ts";
import { forSpeech } from "../../../src/adapters/embedding/speech.ts";

const embed = forSpeech(await openLocalEmbedder());
const classify = loadClassifier("assets/intents.json");
const read = async (text) => classify(text, await embed(text));

test("the classifier was trained on the present examples", () => {
  const written = readdirSync("scripts/intents")
    .sort()
    .flatMap((name) => Object.values(parse(readFileSync(`scripts/intents/${name}`, "utf8"), { schema: "failsafe" })));
  const { examples } = JSON.parse(readFileSync("assets/intents.json", "utf8"));
  expect(examples.map(([text]) => text)).toEqual(written.flat());
});

test.each([
  ["Thursday works for me.", "yes"],
  ["Thursday doesn't work for me.", "no"],
  ["Why not?", "yes"],
  ["Thanks, you've been lovely.", "thanks"],
  ["No, that's all I needed.", "goodbye"],
  ["Are you a real person?", "robot"],
  ["I want to talk to a real person.", "person"],
  ["I need an appointment on the 4th.", "book"],
  ["I don't need an appointment.", "drop"],
  ["I no longer need my appointment on the 4th.", "cancel"],
  ["I have an appointment on the 4th.", "existing"],
  ["Do I have an appointment on the 4th?", "check"],
  ["Can my appointment be on the 4th instead?", "move"],
  ["Is there an open table for 5?", "book"],
  ["Are you open at 5?", "hours"],
  ["Open my photo gallery.", "off-topic"],
  ["What's your cancellation fee?", "question"],
  ["My bath is leaking.", "request"],
  ["It's my son's birthday.", "remark"],
  ["El jueves me viene bien.", "yes"],
  ["El jueves no me viene bien.", "no"],
  ["Quiero anular la cita del lunes.", "cancel"],
  ["Quiero cambiar la cita del lunes.", "move"],
  ["Четверг мне подходит.", "yes"],
  ["Четверг мне не подходит.", "no"],
  ["Запишите меня на среду.", "book"],
  ["Перенесите меня на среду.", "move"],
])("%s is %s", async (text, intent) => {
  expect(Object.entries(await read(text)).sort((a, b) => b[1] - a[1])[0][0]).toBe(intent);
});

test("case, punctuation and earlier texts change nothing", async () => {
  const plain = await read("well maybe friday");
  await read("We can't make it tonight.");
  expect(await read("Well... maybe FRIDAY?")).toEqual(plain);
});
