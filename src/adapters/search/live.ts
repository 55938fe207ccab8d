// The search of live calls. Without the embedding model it goes on by keywords.
import { join } from "node:path";
import type { Agent } from "../../agent/definition.ts";
import type { Script } from "../../dialog/script.ts";
import type { Log, Search } from "../../runtime/ports.ts";
import type { Env } from "../../support/env.ts";
import { causeOf } from "../../support/errors.ts";
import { cachedIn } from "../embedding/cache.ts";
import type { Embedder } from "../embedding/embedder.ts";
import { openLocalEmbedder } from "../embedding/local.ts";
import { forSpeech } from "../embedding/speech.ts";
import { type Embeddings, Library } from "../knowledge/library.ts";
import { type AnswerStore, Taught } from "../knowledge/taught.ts";
import { dataFolder } from "../store/store.ts";
import { openMatcher } from "./matcher.ts";
import { type Finder, knowledgeFilesOf, type Matcher, searchOf } from "./search.ts";

export type OpenSearch = Search & {
  /** The model takes a second to load. A greeting need not wait for it, but a caller's first words must. */
  ready: Promise<unknown>;
  /** For a call that begins now: it says whether there are taught answers to look in. */
  scriptForCall(script: Script): Script;
  close(): void;
};

interface Sources {
  /** Where the answers that the owner taught are. */
  store?: AnswerStore;
  openEmbedder?: () => Promise<Embedder>;
}

/** One for each script, since what is worked out from a script is kept by its identity. */
const taughtScripts = new WeakMap<Script, Script>();

function withAnswers(script: Script): Script {
  const taught = taughtScripts.get(script) ?? { ...script, hasAnswers: true };
  taughtScripts.set(script, taught);
  return taught;
}

export async function openSearch(
  agent: Agent,
  log: Log,
  env: Env = process.env,
  { store, openEmbedder = openLocalEmbedder }: Sources = {},
): Promise<OpenSearch> {
  const warned = new Set<string>();
  const warnOnce = (message: string) => {
    if (!warned.has(message)) log.warn({ agent: agent.script.name }, message);
    warned.add(message);
  };

  async function openEmbeddings(): Promise<{ embeddings?: Embeddings; match?: Matcher }> {
    try {
      const embedder = await openEmbedder();
      const folder = join(dataFolder(env), "vectors");
      const unsaved = () => warnOnce(`vectors cannot be saved in ${folder}, so each start makes them again`);
      const embeddings = { ofQuestion: forSpeech(embedder), ofPassage: cachedIn(folder, embedder, unsaved) };
      const matcher = await openMatcher(agent.script, embeddings.ofQuestion, embeddings.ofPassage);
      return {
        embeddings,
        match: (...args) => matcher(...args).catch((error) => (args[2].aborted ? {} : fallBack(error))),
      };
    } catch (error) {
      return fallBack(error);
    }
  }

  function fallBack(error: unknown) {
    warnOnce(`callers are understood by keywords alone: ${causeOf(error)}`);
    return {};
  }

  const opening: ReturnType<typeof openEmbeddings> = agent.script.hasEmbeddings
    ? openEmbeddings()
    : Promise.resolve({});
  const embeddings = opening.then((opened) => opened.embeddings);
  const match: Matcher = async (...args) => (await opening).match?.(...args) ?? {};
  const library = agent.knowledge.length ? new Library(knowledgeFilesOf(agent), embeddings, warnOnce) : undefined;
  const taught = store && new Taught(store, agent.script, embeddings, warnOnce);
  const learning = taught?.open();
  const ready = Promise.all([opening, library?.open(), taught?.untilEmbedded()]);
  ready.catch(() => {}); // Whoever waits for it learns of the failure.
  await learning;

  /** The owner's answer to this very question outranks the files, which outrank an answer that only fits it. */
  const find: Finder = async (...asked) => {
    const [own, filed] = await Promise.all([taught?.find(...asked), library?.find(...asked)]);
    const isOwnFirst = own?.isSameQuestion || (own?.answer && !filed?.answer);
    const [first, second] = isOwnFirst ? [own, filed] : [filed, own];
    const [best = [], others = []] = [first?.passages, second?.passages];
    // An LLM is shown only the first few, so each source's best is among them.
    return { answer: first?.answer ?? null, passages: [...best.slice(0, 2), ...others.slice(0, 2), ...best.slice(2)] };
  };
  return Object.assign(searchOf(match, find), {
    ready,
    scriptForCall(script: Script) {
      taught?.refresh();
      return taught?.hasAnswers ? withAnswers(script) : script;
    },
    close() {
      library?.close();
      taught?.close();
    },
  });
}
