// A whole call on a virtual clock: the real chart, dialog and runtime, with a scripted caller and scripted services.
import { loadEngine } from "../../src/runtime/chart.ts";
import { RunningCall } from "../../src/runtime/running-call.ts";
import { agentOf } from "./agents.ts";
import { buzz, RATE, speech, transcribe, WORD_MS, wordAt } from "./coded-speech.ts";
import { VirtualClock } from "./virtual-clock.ts";

const FRAME = 160;
const FRAME_MS = 20;
const engine = loadEngine();
const agents = new Map();

/**
 * Places a call and returns once it has begun. Options:
 * - `model(request)` returns a reply, or a list of parts: text, a pause in ms, `{ tool, args }`, or an Error.
 * - `tools.NAME(args)` returns `{ afterMs, value }` or `{ afterMs, status, error }`.
 * - `recogniser(words)` and `voice(text)` return `{ afterMs, text, fails, stallsAfterMs }`, or nothing to behave well.
 * - `echoMs` returns the agent's audio down the line after that delay.
 */
export async function dial(agent, options = {}) {
  if (typeof agent === "string" && !agents.has(agent)) agents.set(agent, agentOf(agent));
  const call = new VirtualCall(agents.get(agent) ?? agent, options);
  await call.wait(0);
  return call;
}

/** The same, once the greeting is over. */
export async function greeted(agent, options) {
  const call = await dial(agent, options);
  await call.reply();
  return call;
}

/** A typed call, once the greeting (`call.greeting`) is over. */
export async function chat(agent, options) {
  const call = await dial(agent, { ...options, typed: true });
  call.greeting = await call.written();
  return call;
}

class VirtualCall {
  clock;
  /** Each word that began to sound in the caller's ear: `{ word, atMs, level }`. */
  ear = [];
  journal = [];
  inbox = [];
  writes = [];
  modelRequests = [];
  toolCalls = [];
  transcriptions = [];
  clears = [];
  errors = [];
  hangUps = [];
  summary;
  /** When the caller last stopped making a sound. */
  quietSinceMs = 0;
  #options;
  #began;
  #written = [];
  #listener;
  #outgoing = [];
  #microphone = [];
  #echo = [];
  #lastWord;
  #taken = 0;
  #ticker;

  constructor(agent, options) {
    this.#options = options;
    this.clock = new VirtualClock(options.now);
    this.#began = this.clock.now();
    const voice = { id: "coded", speak: (request, signal) => this.#speak(request, signal) };
    const lastResort = {
      id: "stored",
      speak: async function* ({ text }) {
        yield { samples: speech(text) };
      },
    };
    const detector = {
      open: () => ({
        frameSamples: FRAME,
        probability: async (frame) => options.voiceProbability ?? (frame.some(Boolean) ? 1 : 0),
        close() {},
      }),
    };
    const office = {
      engine: options.engine ?? engine,
      agent,
      speech: {
        detector,
        voice,
        lastResort,
        recogniser: { transcribe: (request, signal) => this.#transcribe(request, signal) },
      },
      model: { complete: (request, signal) => this.#complete(request, signal) },
      tools: Object.fromEntries(
        Object.keys(agent.script.tools).map((name) => [name, (call, signal) => this.#runTool(call, signal)]),
      ),
      records: {
        openCall: (header) => (this.header = header),
        appendJournal: (_, entry) => this.journal.push(JSON.parse(JSON.stringify(entry))),
        saveWrite: async (write) => void this.writes.push(write),
        addToInbox: async (entry) => void (this.inbox.some(({ id }) => id === entry.id) || this.inbox.push(entry)),
        closeCall: async (_, summary) => void (this.summary = summary),
        ...options.records,
      },
      clock: this.clock,
      log: { info() {}, warn() {}, error: (details) => this.errors.push(details.err) },
    };
    const line = {
      kind: options.typed ? "text" : "audio",
      sampleRate: RATE,
      listen: (listener) => (this.#listener = listener),
      play: (samples) => this.#outgoing.push({ samples }),
      mark: (name) => this.#outgoing.push({ name }),
      clear: () => {
        this.clears.push(this.nowMs);
        this.#outgoing = [];
      },
      hangUp: async () => {
        this.hangUps.push(this.nowMs);
        this.clock.clearTimeout(this.#ticker);
      },
    };
    const from = "from" in options ? options.from : "+12025550199";
    this.running = new RunningCall(office, line, { id: "call-1", line: "test", from, to: "+12025550100" });
    this.running.onTranscript(({ speaker, text }) => speaker === "agent" && this.#written.push(text));
    if (!options.typed) this.#ticker = this.clock.setTimeout(() => this.#tick(), FRAME_MS);
  }

  get nowMs() {
    return this.clock.now() - this.#began;
  }

  get slots() {
    return this.running.context.dialog.task.slots;
  }

  /** All that the caller has heard, or all since a moment. */
  heard(sinceMs = 0) {
    return this.ear
      .filter(({ atMs }) => atMs >= sinceMs)
      .map(({ word }) => word)
      .join(" ");
  }

  commands(type) {
    return this.journal
      .filter(({ kind, body }) => kind === "command" && body.type === type)
      .map(({ body, atMs }) => ({ ...body, atMs }));
  }

  async wait(ms) {
    await this.clock.advance(ms);
    if (this.errors.length && !this.#options.mayCrash) throw this.errors[0];
  }

  async until(isTrue, limitMs = 60_000) {
    for (const end = this.nowMs + limitMs; !isTrue(); await this.wait(FRAME_MS)) {
      if (this.nowMs >= end) throw new Error(`still waiting for ${isTrue}; heard: ${this.heard()}`);
    }
  }

  /** Waits until these words have begun to sound. */
  async untilHeard(words) {
    const since = this.ear[this.#taken]?.atMs ?? this.nowMs;
    await this.until(() => this.heard(since).includes(words));
  }

  /** Speaks: each part is words, a pause in ms, or `{ noiseMs }` for a sound with no words. */
  async say(...parts) {
    for (const part of parts) {
      if (typeof part === "number") await this.wait(part);
      else {
        const samples = part.noiseMs ? buzz("", part.noiseMs, 0.2) : speech(part, 0.2);
        for (let i = 0; i < samples.length; i += FRAME) this.#microphone.push(samples.subarray(i, i + FRAME));
        await this.wait((samples.length * 1000) / RATE);
        this.quietSinceMs = this.nowMs;
      }
    }
  }

  /** Makes a wordless sound for this long, without waiting for it. */
  startNoise(ms) {
    for (let i = 0; i < ms; i += FRAME_MS) this.#microphone.push(buzz("", FRAME_MS, i % 200 ? 0.2 : 0.02));
  }

  async press(keys) {
    for (const key of keys) {
      await this.wait(200);
      this.send({ type: "key", key });
    }
  }

  send(event) {
    this.#listener(event);
  }

  /** Waits for the agent to speak and then to listen or hang up. Returns what was heard since the last reply. */
  async reply() {
    let isListening = false;
    await this.until(() => this.ear.length > this.#taken || this.summary);
    this.running.untilListening().then(() => (isListening = true));
    await this.until(() => isListening);
    const words = this.ear.slice(this.#taken);
    this.#taken = this.ear.length;
    this.replyDelayMs = words[0]?.atMs - this.quietSinceMs;
    return words.map(({ word }) => word).join(" ");
  }

  /** Forgets what has been heard so far, so that `reply` returns only what comes next. */
  skip() {
    this.#taken = this.ear.length;
  }

  /** Says something and returns what the agent said after it. */
  async ask(...parts) {
    await this.wait(200);
    await this.say(...parts);
    this.skip();
    return this.reply();
  }

  /** Speaks over the agent, and returns what it said once it had stopped. */
  async interrupt(...parts) {
    const clears = this.clears.length;
    await this.say(...parts);
    await this.until(() => this.clears.length > clears, 2000);
    this.skip();
    return this.reply();
  }

  /** Types each turn, and returns the reply to the last. */
  async type(...turns) {
    let reply;
    for (const text of turns) {
      const turnId = this.running.context.turn.id;
      this.send({ type: "text", text });
      reply = await this.written(turnId);
    }
    return reply;
  }

  async written(afterTurnId) {
    let isOver = false;
    this.running.untilListening(afterTurnId).then(() => (isOver = true));
    await this.wait(0);
    await this.until(() => isOver);
    return this.#written.splice(0).join(" ");
  }

  async hangUp() {
    this.send({ type: "closed" });
    await this.until(() => this.summary);
  }

  #tick() {
    this.#ticker = this.clock.setTimeout(() => this.#tick(), FRAME_MS);
    const played = new Float32Array(FRAME);
    const marks = [];
    for (let filled = 0; this.#outgoing.length && (filled < FRAME || this.#outgoing[0].name); ) {
      const [item] = this.#outgoing;
      const part = item.samples?.subarray(0, FRAME - filled) ?? [];
      played.set(part, filled);
      filled += part.length;
      item.samples = item.samples?.subarray(part.length);
      if (item.name) marks.push(item.name);
      if (!item.samples?.length) this.#outgoing.shift();
    }
    const word = wordAt(played, 0);
    if (word && word !== this.#lastWord) this.ear.push({ word, atMs: this.nowMs, level: played[0] });
    this.#lastWord = word;
    if (!this.#options.losesMarks?.()) for (const name of marks) this.send({ type: "mark", name });

    this.#echo.push(played);
    const echo = this.#echo.length * FRAME_MS > (this.#options.echoMs ?? 0) ? this.#echo.shift() : undefined;
    const samples = this.#microphone.shift() ?? (this.#options.echoMs && echo) ?? new Float32Array(FRAME);
    if (!this.#options.losesAudio?.()) this.send({ type: "audio", samples });
  }

  async #transcribe({ samples }, signal) {
    const words = transcribe(samples);
    this.transcriptions.push(words);
    const { afterMs = 200, text = words, fails, ignoresAbort } = this.#options.recogniser?.(words) ?? {};
    await this.clock.sleep(afterMs, ignoresAbort ? undefined : signal);
    if (fails) throw new Error("the recogniser is down");
    return text;
  }

  async *#speak({ text }, signal) {
    const { afterMs = 60, fails, stallsAfterMs } = this.#options.voice?.(text) ?? {};
    await this.clock.sleep(afterMs, signal);
    if (fails) throw new Error("the voice is down");
    yield { samples: speech(text).subarray(0, stallsAfterMs && (stallsAfterMs * RATE) / 1000) };
    if (stallsAfterMs) await this.clock.sleep(Infinity, signal);
  }

  async *#complete(request, signal) {
    this.modelRequests.push(request);
    const parts = [this.#options.model?.(request) ?? "Very well."].flat();
    if (typeof parts[0] !== "number") parts.unshift(400);
    for (const part of parts) {
      if (part instanceof Error) throw part;
      if (typeof part === "number") await this.clock.sleep(part, signal);
      if (typeof part === "string") for (const text of part.match(/\s*\S+\s*/g) ?? []) yield { type: "text", text };
    }
    const calls = parts
      .filter((part) => part.tool)
      .map(({ tool, args = {} }, i) => ({
        id: `call-${this.modelRequests.length}-${i}`,
        name: tool,
        arguments: typeof args === "string" ? args : JSON.stringify(args),
      }));
    if (calls.length) yield { type: "toolCalls", calls };
  }

  async #runTool(call, signal) {
    const made = {
      ...call,
      atMs: this.nowMs,
      signal,
      wasStored: this.writes.some((write) => write.idempotencyKey === call.idempotencyKey),
    };
    this.toolCalls.push(made);
    const { afterMs = 20, value = {}, status = "done", error } = this.#options.tools?.[call.tool]?.(call.args) ?? {};
    await this.clock.sleep(afterMs, signal);
    return status === "done" ? { status, value } : { status, error };
  }
}

export { WORD_MS };
