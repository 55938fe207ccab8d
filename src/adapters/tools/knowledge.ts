import { join } from "node:path";
import type { Agent } from "../../agent/definition.ts";
import type { Findings } from "../../dialog/work.ts";
import { searchOf } from "../../knowledge/search.ts";
import type { Log, ToolRunner } from "../../runtime/ports.ts";
import { cachedIn } from "../embedding/cache.ts";
import type { Embedder } from "../embedding/embedder.ts";
import { openLocalEmbedder } from "../embedding/local.ts";
import { type Embeddings, keywordsOnly, Library } from "../knowledge/library.ts";
import type { Shelf } from "../knowledge/reader.ts";
import { dataFolder } from "../store/store.ts";

/** Answers `{ question, language }` with `Findings`, by keywords and embeddings, from the files as they are now. */
export async function knowledgeTool(
  agent: Agent,
  log: Log,
  openEmbedder: () => Promise<Embedder> = openLocalEmbedder,
  env: Agent["env"] = process.env,
): Promise<ToolRunner & { close(): void }> {
  const warned = new Set<string>();
  const warnOnce = (message: string) => {
    if (!warned.has(message)) log.warn({ agent: agent.script.name }, message);
    warned.add(message);
  };

  async function openEmbeddings(): Promise<Embeddings | undefined> {
    if (agent.env.TURNO_EMBEDDINGS === "off") return undefined;
    try {
      const embedder = await openEmbedder();
      const folder = join(dataFolder(env), "vectors");
      const unsaved = () => warnOnce(`vectors cannot be saved in ${folder}, so each start makes them again`);
      // A caller's words are never stored here.
      return {
        ofQuestion: (text, signal) => embedder.embed(text, signal),
        ofPassage: cachedIn(folder, embedder, unsaved),
      };
    } catch (error) {
      warnOnce(keywordsOnly(error));
      return undefined;
    }
  }

  const library = new Library(shelfOf(agent), await openEmbeddings(), warnOnce);
  await library.open();
  const run: ToolRunner = async ({ args: { question, language } }, signal) =>
    typeof question === "string" && typeof language === "string"
      ? { status: "done", value: await library.find(question, language, signal) }
      : { status: "failed", error: { status: 400, message: "A search takes a question and a language." } };
  return Object.assign(run, { close: () => library.close() });
}

/** For simulated calls: keywords alone, over the files as they are now. It rejects if one cannot be read. */
export async function keywordSearch(agent: Agent): Promise<(question: string, language: string) => Findings> {
  // The parsers would add a tenth of a second to the start of every command.
  const { readShelf } = await import("../knowledge/reader.ts");
  const { passages, problems } = await readShelf(shelfOf(agent));
  if (problems.length) throw new Error(problems.join("\n"));
  const search = searchOf(passages);
  return (question, language) => search(question, language);
}

const shelfOf = ({ folder, knowledge, script }: Agent): Shelf => ({
  folder,
  sources: knowledge,
  usual: script.languages[0] ?? "en",
});
