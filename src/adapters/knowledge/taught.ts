import { setTimeout as sleep, setImmediate as yieldToCalls } from "node:timers/promises";
import type { Script } from "../../dialog/script.ts";
import { type PreparedLesson, prepareLesson, type TaughtFindings, taughtIndex } from "../../knowledge/taught-index.ts";
import { causeOf } from "../../support/errors.ts";
import { within } from "../../support/within.ts";
import type { TaughtAnswers } from "../store/answers.ts";
import type { Embeddings } from "./library.ts";

export type AnswerStore = Pick<TaughtAnswers, "stampOfAnswers" | "answersWithWordings">;

export const ANSWERS_POLL_MS = 1000;
/** How long a question waits for answers that have just changed, and a start for those that there are. */
const WAITS = { questionMs: 400, startMs: 5000 };

/** A copy of the answers that an agent's owner has taught it. It serves while the store is away. */
export class Taught {
  readonly #store: AnswerStore;
  readonly #script: Script;
  readonly #embeddings: Promise<Embeddings | undefined>;
  readonly #warn: (message: string) => void;
  #stamp = "";
  /** By their content, so that only a changed one is prepared again. */
  #lessons = new Map<string, PreparedLesson>();
  #byKeywords = taughtIndex([]);
  #byMeaning: ReturnType<typeof taughtIndex> | undefined;
  #vectors = { written: new Map<string, Float32Array>(), spoken: new Map<string, Float32Array>() };
  /** The latest look at the store, until it has ended, and the making of vectors. */
  #reading: Promise<void> = Promise.resolve();
  #isQueued = false;
  #embedding: Promise<void> | undefined;
  #isClosed = false;

  constructor(
    store: AnswerStore,
    script: Script,
    embeddings: Promise<Embeddings | undefined>,
    warn: (message: string) => void,
  ) {
    this.#store = store;
    this.#script = script;
    this.#embeddings = embeddings;
    this.#warn = warn;
  }

  get hasAnswers(): boolean {
    return this.#stamp !== "";
  }

  /** Resolves once `hasAnswers` is known. */
  async open(): Promise<void> {
    void this.#watch();
    await within(WAITS.startMs, this.#reading);
  }

  async untilEmbedded(): Promise<void> {
    await this.#embeddings;
    await this.#caughtUp(WAITS.startMs);
  }

  /** Looks at the store, after any look that began too early to see what is there now. */
  refresh(): void {
    if (this.#isQueued) return;
    this.#isQueued = true;
    // A store that is away is reported elsewhere.
    this.#reading = this.#reading.then(() => this.#read()).catch(() => {});
  }

  async find(question: string, language: string, signal: AbortSignal): Promise<TaughtFindings | undefined> {
    if (!this.hasAnswers) return undefined;
    await this.#caughtUp(WAITS.questionMs);
    try {
      return await (this.#byMeaning ?? this.#byKeywords)(question, language, signal);
    } catch (error) {
      if (!signal.aborted) this.#warnOfKeywords(error);
      return this.#byKeywords(question, language);
    }
  }

  close(): void {
    this.#isClosed = true;
  }

  #caughtUp(ms: number): Promise<void> {
    return within(
      ms,
      this.#reading.then(() => this.#embedding),
    );
  }

  async #watch(): Promise<void> {
    for (; !this.#isClosed; await sleep(ANSWERS_POLL_MS, undefined, { ref: false })) this.refresh();
  }

  async #read(): Promise<void> {
    this.#isQueued = false;
    const { name, languages } = this.#script;
    const stamp = await this.#store.stampOfAnswers(name);
    if (stamp === this.#stamp) return;
    const lessons = new Map<string, PreparedLesson>();
    for (const lesson of await this.#store.answersWithWordings(name)) {
      const key = JSON.stringify(lesson);
      lessons.set(key, this.#lessons.get(key) ?? (await yieldToCalls(prepareLesson(lesson, languages))));
    }
    [this.#stamp, this.#lessons] = [stamp, lessons];
    [this.#byKeywords, this.#byMeaning] = [taughtIndex([...lessons.values()]), undefined];
    this.#embedding = this.#embed(lessons).catch((error) => this.#warnOfKeywords(error));
  }

  /** One text at a time. Callers' wordings are embedded as speech, which is never stored. */
  async #embed(current: Map<string, PreparedLesson>): Promise<void> {
    const embeddings = await this.#embeddings;
    if (!embeddings) return;
    const { ofPassage, ofQuestion } = embeddings;
    const lessons = [...current.values()];
    const wanted = {
      written: new Set(lessons.flatMap(({ texts }) => [...texts])),
      spoken: new Set(lessons.flatMap(({ asked }) => asked.map(({ text }) => text))),
    };
    for (const kind of ["written", "spoken"] as const) {
      const vectors = new Map([...this.#vectors[kind]].filter(([text]) => wanted[kind].has(text)));
      this.#vectors[kind] = vectors;
      for (const text of wanted[kind]) {
        if (!vectors.has(text)) vectors.set(text, await (kind === "written" ? ofPassage : ofQuestion)(text));
        if (current !== this.#lessons || this.#isClosed) return;
      }
    }
    const { written, spoken } = this.#vectors;
    this.#byMeaning = taughtIndex(lessons, { vectors: written, spoken, embed: ofQuestion });
  }

  #warnOfKeywords(error: unknown): void {
    this.#warn(`taught answers are looked up by keywords alone: ${causeOf(error)}`);
  }
}
