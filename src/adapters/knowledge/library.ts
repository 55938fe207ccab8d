import { setTimeout as sleep } from "node:timers/promises";
import type { Findings } from "../../dialog/work.ts";
import { textsToEmbed } from "../../knowledge/meaning.ts";
import type { Passage } from "../../knowledge/passages.ts";
import { type Index, passageIndex } from "../../knowledge/search.ts";
import { packageFile } from "../../package-file.ts";
import { causeOf } from "../../support/errors.ts";
import { JobWorker } from "../../support/job-worker.ts";
import type { Embedder } from "../embedding/embedder.ts";
import type { KnowledgeFiles } from "./reader.ts";
import type { ReaderJobs } from "./worker.ts";

export interface Embeddings {
  ofQuestion: Embedder["embed"];
  ofPassage: Embedder["embed"];
}

/** The files as they were at one time. It is searched by keywords until it has all its vectors. */
interface Revision {
  stamp: string;
  byKeywords: Index;
  byMeaning?: Index;
}

const POLL_MS = 2000;
/** A start waits this long for vectors. The rest are made while calls are served. */
const START_WAIT_MS = 10_000;

const reader = new JobWorker<ReaderJobs>(packageFile("dist/adapters/knowledge/worker.js"));

/** An agent's files, searchable and kept up to date. Nothing that it does later keeps the process alive. */
export class Library {
  readonly #files: KnowledgeFiles;
  readonly #embeddings: Promise<Embeddings | undefined>;
  readonly #warn: (message: string) => void;
  #revision: Revision = { stamp: "", byKeywords: passageIndex([]) };
  #isClosed = false;
  #known = new Map<string, Float32Array>();

  constructor(files: KnowledgeFiles, embeddings: Promise<Embeddings | undefined>, warn: (message: string) => void) {
    this.#files = files;
    this.#embeddings = embeddings;
    this.#warn = warn;
  }

  async open(): Promise<void> {
    const [passages] = await Promise.all([this.#read(), this.#embeddings]);
    await new Promise<void>((resolve) => {
      const timer = setTimeout(resolve, START_WAIT_MS);
      void this.#embed(passages).then(() => resolve(clearTimeout(timer)));
    });
    void this.#watch();
  }

  async find(question: string, language: string, signal: AbortSignal): Promise<Findings> {
    const { byKeywords, byMeaning = byKeywords } = this.#revision;
    try {
      return await byMeaning(question, language, signal);
    } catch (error) {
      if (!signal.aborted) this.#warn(keywordsOnly(error));
      return byKeywords(question, language);
    }
  }

  close(): void {
    this.#isClosed = true;
  }

  /** Polls, because file events miss network drives, mounted volumes and folders that are replaced whole. */
  async #watch(): Promise<void> {
    while (!this.#isClosed) {
      await sleep(POLL_MS, undefined, { ref: false });
      try {
        if ((await reader.run("stamp", this.#files)) !== this.#revision.stamp) void this.#embed(await this.#read());
      } catch (error) {
        this.#warn(`the knowledge could not be read again: ${causeOf(error)}`);
      }
    }
  }

  async #read(): Promise<Passage[]> {
    const { stamp, passages, skipped, problems } = await reader.run("read", this.#files);
    for (const problem of [...skipped, ...problems]) this.#warn(problem);
    this.#revision = { stamp, byKeywords: passageIndex(passages) };
    return passages;
  }

  /** One text at a time, so that a caller's question never queues behind more than one. */
  async #embed(passages: readonly Passage[]): Promise<void> {
    const revision = this.#revision;
    const embeddings = await this.#embeddings;
    if (!embeddings) return;
    const wanted = textsToEmbed(passages);
    const known = new Map([...this.#known].filter(([text]) => wanted.has(text)));
    this.#known = known;
    try {
      for (const text of wanted) {
        if (revision !== this.#revision || this.#isClosed) return;
        if (known.has(text)) continue;
        known.set(text, await embeddings.ofPassage(text));
        // A process with nothing else to do ends here.
        await sleep(0, undefined, { ref: false });
      }
      revision.byMeaning = passageIndex(passages, { vectors: known, embed: embeddings.ofQuestion });
    } catch (error) {
      this.#warn(keywordsOnly(error));
    }
  }
}

const keywordsOnly = (error: unknown) => `questions are looked up by keywords alone: ${causeOf(error)}`;
