import { expect, onTestFinished, test, vi } from "vitest";
import { openLocalEmbedder } from "../../../src/adapters/embedding/local.ts";
import { openSearch } from "../../../src/adapters/search/live.ts";
import { loadAgent } from "../../../src/agent/load.ts";
import { folderOf } from "../../agent/folders.ts";

test("translations are near each other, and other subjects are far", async () => {
  const { embed } = await openLocalEmbedder();
  const question = await embed("can i bring my dog");
  const likeness = async (text: string) => (await embed(text)).reduce((sum, x, at) => sum + x * (question[at] ?? 0), 0);
  expect(await likeness("puedo llevar a mi perro")).toBeGreaterThan(0.8);
  expect(await likeness("можно мне взять с собой собаку")).toBeGreaterThan(0.8);
  expect(await likeness("The invoice is due on Friday. ".repeat(200))).toBeLessThan(0.3);
});

test("the plumber's file answers in its own language, and informs a model in another", async () => {
  vi.stubEnv("TURNO_DATA", folderOf({}));
  onTestFinished(() => void vi.unstubAllEnvs());
  const { agent } = loadAgent("flows/plumber", {});
  if (!agent) throw new Error("The plumber does not load.");
  const search = await openSearch(agent, console);
  await search.ready;
  const ask = async (clause: string, language: string) =>
    (await search({ language, queries: [{ clause, questions: [clause] }] }, new AbortController().signal))[0]?.findings;
  expect(await ask("how much is a call out", "en")).toMatchObject({ answer: expect.stringContaining("$95") });
  expect(await ask("do you install solar panels", "en")).toMatchObject({ answer: null });
  expect(await ask("можно заплатить картой", "ru")).toMatchObject({
    answer: null,
    passages: expect.arrayContaining([{ text: expect.stringContaining("cards, checks and cash"), source: "faq.md" }]),
  });
});
