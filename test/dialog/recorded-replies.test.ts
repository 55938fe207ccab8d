// The reading prompt, against replies that a strong model wrote on being shown the logged requests and nothing else.
import { expect, test } from "vitest";
import replies from "./recorded-replies.json" with { type: "json" };
import { CASES, play } from "./recorded-turns.ts";

test.each(CASES.map((each) => [each.turns.at(-1), each]))("%s", async (line, turn) => {
  const call = await play(turn, JSON.stringify(replies[line]));
  expect(call.modelRequests).toHaveLength(1);
  expect(call.said).toMatch(turn.says);
  expect(call.slots).toMatchObject(turn.slots);
});
