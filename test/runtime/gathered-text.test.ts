import { expect, test } from "vitest";
import { withGatheredText } from "../../src/runtime/gathered-text.ts";

async function gathered(text, msAWord) {
  let now = 0;
  async function* words() {
    for (const word of text.match(/ ?\w+|\S/g)) {
      now += msAWord;
      yield { type: "text", text: word };
    }
  }
  const pieces = [];
  for await (const piece of withGatheredText(words(), { now: () => now })) pieces.push(piece.text);
  return pieces;
}

test("a sentence's end and the word after it are never held back, and nothing is lost", async () => {
  expect(await gathered("We open at nine. Would you like to come", 10)).toEqual([
    "We",
    " open at nine.",
    " Would",
    " you like to come",
  ]);
});

test("a slow LLM is still seen to be at work", async () => {
  expect(await gathered("We open at nine", 500)).toEqual(["We", " open", " at", " nine"]);
});
