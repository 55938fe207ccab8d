import { execFile } from "node:child_process";
import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import type { Embedder } from "../../src/adapters/embedding/embedder.ts";
import { openSearch } from "../../src/adapters/search/live.ts";
import type { Agent } from "../../src/agent/definition.ts";
import { searchable } from "../../src/simulation/search.ts";
import { cleanAgent, folderOf, withKeys } from "../agent/folders.ts";

const FAQ = "## Are pets allowed?\nSmall dogs are welcome.\n\n## What does shipping cost?\nShipping is $6.\n";
const agentWith = (files: { [name: string]: string | Uint8Array }, env: Agent["env"] = {}) =>
  cleanAgent({ "agent.yaml": withKeys("knowledge: ."), ...files }, env);

const matchOf = async (search, clause: string, language = "en") =>
  (await search({ language, queries: [{ clause, questions: [clause] }] }, new AbortController().signal))[0];

async function keywordSearch(agent: Agent) {
  const { search } = await searchable({ ...agent, script: { ...agent.script, hasEmbeddings: false } });
  return async (question: string, language: string) => (await matchOf(search, question, language)).findings;
}

describe("by keywords", () => {
  const FILES = {
    "faq.md": FAQ,
    "prices.csv": "Room,Price\nSingle room,$110\nDouble room,$150",
    "hours.md": "# Opening hours\n\nDay|Time\n-|-\nMonday|9 to 5\nFriday|9 to 1",
    "es.md": "## ¿Cuál es la garantía?\nLa garantía es de un año.",
    "ru.md": "## Сколько стоит доставка?\nДоставка стоит 6 долларов.",
  };

  test.each([
    ["how much is shipping", "en", "Shipping is $6."],
    ["um do you allow pets", "en", "Small dogs are welcome."],
    ["how much is a double room", "en", "Double room. Price: $150."],
    ["when are you open", "en", "Monday. Time: 9 to 5. Friday. Time: 9 to 1."],
    ["what time do you close on friday", "en", "Friday. Time: 9 to 1."],
    ["tienen garantia", "es", "La garantía es de un año."],
    ["какая цена доставки", "ru", "Доставка стоит 6 долларов."],
    ["how much is a room", "en", "Single room. Price: $110. Double room. Price: $150."],
    // Part of the question is not covered, and the answer is in another language.
    ["how much is express shipping", "en", null],
    ["shipping", "es", null],
  ])("%s", async (question, language, answer) => {
    expect((await (await keywordSearch(agentWith(FILES)))(question, language)).answer).toBe(answer);
  });

  test("a model is shown at most four passages, and none if nothing is near", async () => {
    const search = await keywordSearch(agentWith({ "faq.md": `# Inn\n${FAQ}`, "a.txt": "Tea is hot.\n\n".repeat(9) }));
    expect((await search("are dogs welcome", "en")).passages).toEqual([
      { text: "Inn > Are pets allowed? Small dogs are welcome.", source: "faq.md" },
    ]);
    expect((await search("is the tea hot", "en")).passages).toHaveLength(4);
    for (const question of ["do you sell kites", ""])
      expect(await search(question, "en")).toEqual({ answer: null, passages: [] });
  });

  test("a file that cannot be read is an error", async () => {
    await expect(keywordSearch(agentWith({ "a.txt": Uint8Array.of(0, 1, 2, 0) }))).rejects.toThrow(
      /a\.txt: it is not text/,
    );
  });
});

describe("of a live call", () => {
  let data = "";
  beforeEach(() => {
    data = folderOf({});
    vi.stubEnv("TURNO_DATA", data);
  });
  afterEach(() => vi.unstubAllEnvs());

  /** Its embedder knows only whether a text is about animals, money or something else. */
  async function open(agent: Agent, failure?: Error) {
    const embed = vi.fn<Embedder["embed"]>(async (text) => {
      const topic = [/pets|puppy/, /cost/, /./].findIndex((words) => words.test(text));
      return Float32Array.from({ length: 384 }, (_, axis) => Number(axis === topic));
    });
    const warn = vi.fn();
    const search = await openSearch(agent, { info() {}, error() {}, warn }, process.env, {
      openEmbedder: async () => (failure ? Promise.reject(failure) : { name: "topics", embed }),
    });
    await search.ready;
    const ask = async (question: string) => (await matchOf(search, question)).findings;
    return { ask, embed, warnings: () => warn.mock.calls.map(([, message]) => message) };
  }

  test("finds by meaning what keywords miss", async () => {
    const agent = agentWith({ "faq.md": FAQ });
    const { ask } = await open(agent);
    expect((await (await keywordSearch(agent))("is my puppy allowed", "en")).answer).toBeNull();
    expect((await ask("is my puppy allowed")).answer).toBe("Small dogs are welcome.");
  });

  test("a restart embeds only what is missing or damaged, and questions are not stored", async () => {
    const agent = agentWith({ "faq.md": FAQ });
    const { ask, embed } = await open(agent);
    const texts = embed.mock.calls.length;
    await ask("is my puppy Ada allowed");
    const stored = readdirSync(join(data, "vectors/v2"));
    expect(stored).toHaveLength(texts);
    expect((await open(agent)).embed).not.toHaveBeenCalled();
    writeFileSync(join(data, "vectors/v2", stored[0] ?? ""), "oops");
    expect((await open(agent)).embed).toHaveBeenCalledOnce();
  });

  test("an agent finds nothing of another's, though they share the stored vectors", async () => {
    await open(agentWith({ "faq.md": FAQ }));
    const { ask } = await open(agentWith({ "faq.md": "## Are pets allowed?\nOnly cats." }));
    const found = [await ask("is my puppy allowed"), await ask("what does shipping cost")];
    expect(found[0]?.answer).toBe("Are pets allowed? Only cats.");
    expect(JSON.stringify(found)).not.toMatch(/dogs|\$6/);
  });

  test("takes up an edit and a new file, and embeds only those", async () => {
    const agent = agentWith({ "faq.md": FAQ });
    const { ask, embed } = await open(agent);
    embed.mockClear();
    writeFileSync(join(agent.folder, "faq.md"), FAQ.replace("$6", "$7"));
    writeFileSync(join(agent.folder, "new.txt"), "We sell kites.");
    const texts = ["What does shipping cost? Shipping is $7.", "We sell kites.", "sell", "kites"];
    await vi.waitFor(() => expect(embed.mock.calls.flat()).toEqual(texts), { timeout: 30_000 });
    expect((await ask("what does shipping cost")).answer).toBe("Shipping is $7.");
  });

  test("goes on by keywords without the model, and past a bad file", async () => {
    const { ask, warnings } = await open(agentWith({ "faq.md": FAQ, "a.pdf": "no" }), new Error("HTTP 404"));
    expect((await ask("are pets allowed")).answer).toBe("Small dogs are welcome.");
    expect(warnings()).toEqual([expect.stringMatching(/keywords alone: HTTP 404/), expect.stringContaining("a.pdf")]);
  });

  test("warns once of a model that fails later", async () => {
    const { ask, embed, warnings } = await open(agentWith({ "faq.md": FAQ }));
    embed.mockRejectedValue(new Error("stopped"));
    for (const _ of [1, 2]) expect((await ask("are pets allowed")).answer).toBe("Small dogs are welcome.");
    expect(warnings()).toEqual([expect.stringContaining("callers are understood"), expect.stringContaining("stopped")]);
  });

  test("TURNO_EMBEDDINGS=off opens no model", async () => {
    const { warnings } = await open(agentWith({ "faq.md": FAQ }, { TURNO_EMBEDDINGS: "off" }), new Error("opened"));
    expect(warnings()).toEqual([]);
  });

  test("lets the process end", async () => {
    const script = `
      import { openSearch } from "./dist/adapters/search/live.js";
      import { loadAgent } from "./dist/agent/load.js";
      const embedder = { name: "flat", embed: async () => Float32Array.of(1) };
      const { agent } = loadAgent(process.argv[1], {});
      await (await openSearch(agent, console, process.env, { openEmbedder: async () => embedder })).ready;
      console.log("open");`;
    const { folder } = agentWith({ "faq.md": FAQ });
    const run = promisify(execFile)(process.execPath, ["--input-type=module", "-e", script, folder], {
      timeout: 50_000,
    });
    expect((await run).stdout).toBe("open\n");
  });
});
