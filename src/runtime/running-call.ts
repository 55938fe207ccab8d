// One call: its actor, wired to its line and its agent's ports. It carries out commands and decides nothing.
import { EventEmitter, once } from "node:events";
import type { Call } from "../call/context.ts";
import { expectationOf, localeOf } from "../call/draft.ts";
import type { CallEvent, Command } from "../call/events.ts";
import { callbackNote } from "../dialog/notes.ts";
import { withoutSecrets } from "../dialog/secrets.ts";
import type { Speech } from "../dialog/state.ts";
import type { InboxNote, TransferRequest } from "../dialog/work.ts";
import { speakable } from "../language/index.ts";
import { AudioInput } from "../media/input/audio-input.ts";
import { AudioOutput, type SpeechOutput } from "../media/output/audio-output.ts";
import { Playout } from "../media/output/playout.ts";
import { textOutput } from "../media/output/text-output.ts";
import { Recorder } from "../media/recording/recorder.ts";
import { causeOf } from "../support/errors.ts";
import type { Engine } from "./engine.ts";
import { inputOf } from "./input.ts";
import type { Inspect } from "./inspection.ts";
import { JournalledActor } from "./journalled-actor.ts";
import type { CallState, LiveCall } from "./live-call.ts";
import { Observer } from "./observer.ts";
import type {
  Clock,
  Line,
  LineEvent,
  Log,
  Model,
  Recogniser,
  RecordingFile,
  Search,
  ToolRunner,
  TranscriptEntry,
  Voice,
  VoiceDetector,
} from "./ports.ts";
import type { CallHeader, CallRecords, CallSummary, Definition, JournalLine, Party } from "./records.ts";
import { redactedRecords } from "./redaction/redacted-records.ts";
import { Requests } from "./requests.ts";
import { summaryOf } from "./summary.ts";

const KEPT_TRANSITIONS = 40;

/** What an audio line needs. */
export interface SpeechServices {
  detector: VoiceDetector;
  recogniser: Recogniser;
  voice: Voice;
  lastResort: Voice;
}

/** All that an agent's calls share. */
export interface AgentRuntime {
  engine: Engine;
  agent: Definition & { version: string };
  speech: SpeechServices | null;
  search?: Search;
  model: Model | null;
  tools: { readonly [name: string]: ToolRunner };
  records: CallRecords;
  /** For an agent that records. */
  openRecording?(callId: string, sampleRate: number): RecordingFile;
  clock: Clock;
  log: Log;
  /** For a simulation, which stores nothing and checks its records against what the caller said. */
  showsSecrets?: boolean;
  inspect?: Inspect;
}

export class RunningCall implements LiveCall {
  readonly id: string;
  readonly ended: Promise<CallSummary>;
  readonly #runtime: AgentRuntime;
  readonly #line: Line;
  readonly #actor: JournalledActor;
  readonly #input: AudioInput | undefined;
  readonly #output: SpeechOutput;
  readonly #requests: Requests;
  readonly #observer: Observer;
  readonly #recorder: Recorder | undefined;
  readonly #header: CallHeader;
  #transitions: CallState["transitions"] = [];
  readonly #news = new EventEmitter<{ transcript: [TranscriptEntry]; rest: []; ended: [CallSummary] }>();
  readonly #startedAt: number;
  /** What must be over before the call is. */
  readonly #pending: Promise<unknown>[] = [];
  #endedAt: number | undefined;
  #journalled = 0;
  #hasHungUp = false;
  #isOver = false;

  constructor(runtime: AgentRuntime, line: Line, { outboundCall, ...caller }: Party & { id: string }) {
    const { engine, agent, speech, search, model, tools, clock } = runtime;
    const records = runtime.showsSecrets ? runtime.records : redactedRecords(runtime.records, () => this.context);
    const { id } = caller;
    const report = (event: CallEvent) => this.#report(event);
    const onHeard = (entry: TranscriptEntry) => this.#news.emit("transcript", entry);
    const languageNow = () => this.context.dialog.language;
    this.id = id;
    this.#runtime = { ...runtime, records };
    this.#line = line;
    this.#startedAt = clock.now();
    this.ended = new Promise((resolve) => this.#news.once("ended", resolve));
    this.#requests = new Requests({
      caller: {
        callId: id,
        line: caller.line,
        from: caller.from,
        get language() {
          return languageNow();
        },
      },
      search,
      model,
      tools,
      records,
      clock,
      report,
    });
    const audioNowMs = () => this.#input?.nowMs ?? 0;
    this.#observer = new Observer((body) => this.#journal({ kind: "note", body }), audioNowMs);
    if (line.kind === "text") {
      this.#output = textOutput(report, onHeard);
    } else {
      if (!speech) throw new Error("an audio line needs a recogniser and a voice");
      const file = agent.script.record && !outboundCall?.isMachine && runtime.openRecording?.(id, line.sampleRate);
      if (file) this.#recorder = new Recorder(file, line.sampleRate, () => this.context);
      this.#input = new AudioInput(
        speech,
        { sampleRate: line.sampleRate, languages: agent.script.languages },
        report,
        (tick) => {
          this.#observer.takeTick(tick);
          this.#actor.tick(tick);
        },
        (message) => runtime.log.warn({ call: id }, message),
      );
      const playout = new Playout(line.sampleRate, audioNowMs, (sounding) => {
        this.#observer.takeSounding(sounding);
        this.#recorder?.takeAgent(sounding);
      });
      this.#output = new AudioOutput({ ...speech, line, clock, playout, report, onHeard, audioNowMs });
    }

    const { script, settings } = agent;
    const versions = { ...engine.versions, agent: agent.version };
    const header = { ...caller, agent: script.name, startedAt: new Date(this.#startedAt).toISOString(), versions };
    const input = inputOf(header, agent, line.kind === "audio");
    this.#header = header;
    records.openCall(header, { script, settings });
    this.#actor = new JournalledActor(engine.machine, input, clock, {
      journal: (line) => this.#journal(line),
      carryOut: (command) => this.#carryOut(command),
      onStep: (commands, transitions) => {
        this.#observer.takeStep(this.context, commands, transitions);
        this.#input?.expect(expectationOf(this.context), this.context.dialog.language);
        const timed = transitions.map((transition) => ({ ...transition, atMs: this.#elapsedMs }));
        if (timed.length) this.#transitions = [...this.#transitions, ...timed].slice(-KEPT_TRANSITIONS);
      },
      onRest: () => (this.#actor.snapshot.status === "active" ? this.#news.emit("rest") : void this.#finish()),
      onError: (err) => runtime.log.error({ call: id, err }, "the call's actor failed"),
      inspect: runtime.inspect?.(header, this.ended),
    });
    // Deferred, so that whoever answered can subscribe before the greeting is heard.
    queueMicrotask(() => {
      report({ type: "line.opened", ...(outboundCall && { outboundCall }) });
      line.listen((event) => this.#take(event));
    });
  }

  get context(): Call {
    return this.#actor.snapshot.context;
  }

  /** It is the caller's turn, and the agent waits. */
  get isListening(): boolean {
    return this.#actor.active.includes("live.turn.listening");
  }

  get #elapsedMs(): number {
    return Math.round((this.#endedAt ?? this.#runtime.clock.now()) - this.#startedAt);
  }

  state(): CallState {
    const { context } = this;
    const { active } = this.#actor;
    const [header, elapsedMs, isOver, transitions] = [this.#header, this.#elapsedMs, this.#isOver, this.#transitions];
    const { lastWait, readings } = this.#observer;
    return { header, elapsedMs, isOver, context, active, transitions, lastWait, readings };
  }

  stop(): void {
    this.#report({ type: "server.stopping" });
  }

  onTranscript(listener: (entry: TranscriptEntry) => void): void {
    this.#news.on("transcript", listener);
  }

  /** Settles once it is the caller's turn after `turnId`, with true, or once the call is over, with false. */
  async untilListening(afterTurnId = -1): Promise<boolean> {
    while (!this.#isOver && !(this.isListening && this.context.turn.id > afterTurnId)) await once(this.#news, "rest");
    return !this.#isOver;
  }

  #report(event: CallEvent): void {
    if ("cause" in event && event.cause) this.#runtime.log.warn({ call: this.id, event: event.type }, event.cause);
    this.#actor.send(event);
  }

  #take(event: LineEvent): void {
    if (this.#isOver) return;
    switch (event.type) {
      case "audio":
        this.#recorder?.takeCaller(event.samples);
        return this.#input?.hear(event.samples);
      case "mark":
        return this.#output instanceof AudioOutput ? this.#output.takeMark(event.name) : undefined;
      case "key":
        return this.#report({ type: "caller.key", key: event.key, atMs: this.#input?.nowMs ?? 0 });
      case "text":
        return this.#report({ type: "caller.text", text: event.text });
      case "fault":
        return this.#report({ type: "line.fault", cause: event.reason });
      case "closed":
        this.#input?.noteEnd();
        return this.#report({
          type: "line.closed",
          atMs: this.#input?.nowMs ?? 0,
          ...(event.isLost && { isLost: true }),
        });
    }
  }

  #carryOut(command: Command): unknown {
    switch (command.type) {
      case "transcript.request":
        this.#recorder?.takeSound(command);
        return this.#input?.transcribe(command);
      case "transcript.abort":
        return this.#input?.abortTranscriptions();
      case "sound.gate":
        return this.#input?.setGate(command.levelDb);
      case "search.request":
        return this.#requests.search(command);
      case "search.abort":
        return this.#requests.abortSearch();
      case "model.request":
        return this.#requests.generate(command);
      case "model.abort":
        return this.#requests.abortModel();
      case "tool.request":
        return this.#requests.runTool(command);
      case "tool.abort":
      case "tool.discarded":
        return this.#requests.abortTool(command.id);
      case "speech.prepare":
        this.#recorder?.expect(command);
        return this.#output.prepare(command, this.#spoken(command));
      case "speech.foresee":
        return this.#output.foresee?.(command, this.#spoken(command));
      case "speech.play":
        return this.#output.play(command.id);
      case "speech.drop":
        return this.#output.drop(command.id);
      case "speech.volume":
        return this.#output.setVolume(command.volume);
      case "speech.clear":
        return this.#output.clear();
      case "inbox.add":
        return this.#addToInbox(command.note, command.entry);
      case "line.transfer":
        return this.#transfer(command);
      case "line.hangUp":
        return this.#hangUp();
      case "turn.committed":
        this.#recorder?.takeTurn(command);
        return this.#news.emit("transcript", { speaker: "caller", text: command.words });
      case "call.fault":
        return this.#runtime.log.warn({ call: this.id }, withoutSecrets(command.cause, this.context.dialog.secrets));
    }
  }

  #spoken({ text, language }: Speech): string {
    return speakable(text, { ...localeOf(this.context), language });
  }

  #journal(line: JournalLine): void {
    this.#runtime.records.appendJournal(this.id, { index: this.#journalled++, atMs: this.#elapsedMs, ...line });
  }

  #addToInbox(note: number, { corrects, ...content }: InboxNote): void {
    const { records, agent } = this.#runtime;
    const entry = {
      ...content,
      id: `${this.id}-${note}`,
      callId: this.id,
      agent: agent.script.name,
      createdAt: this.#now(),
      ...(corrects !== undefined && { replaces: `${this.id}-${corrects}` }),
    };
    this.#pending.push(
      records.addToInbox(entry).then(
        () => this.#report({ type: "inbox.stored", note }),
        (error) => this.#report({ type: "inbox.failed", note, cause: causeOf(error) }),
      ),
    );
  }

  async #transfer({ to, ringMs, whisper }: TransferRequest): Promise<void> {
    const line = this.#line;
    try {
      if (line.kind === "text" || !line.transfer) throw new Error("this line cannot transfer a call");
      this.#report({ type: `transfer.${await line.transfer({ to, ringMs, whisper })}` });
    } catch (error) {
      this.#report({ type: "transfer.unanswered", cause: causeOf(error) });
    }
  }

  #hangUp(): void {
    if (this.#hasHungUp) return;
    this.#hasHungUp = true;
    this.#output.clear();
    this.#pending.push(this.#line.hangUp());
  }

  /** The actor failed and could not end the call itself, so the least that is owed is done here. */
  #tellOwnerOfCrash(): void {
    const { dialog, from } = this.context;
    this.#addToInbox(dialog.notes.length, callbackNote(dialog, from, "The engine failed during the call."));
  }

  async #finish(): Promise<void> {
    if (this.#isOver) return;
    this.#isOver = true;
    const { records, log } = this.#runtime;
    if (this.#actor.snapshot.status !== "done") this.#tellOwnerOfCrash();
    const summary = summaryOf(this.context, this.#now());
    this.#actor.stop();
    this.#hangUp();
    this.#input?.close();
    this.#requests.close();
    this.#observer.close();
    this.#endedAt = this.#runtime.clock.now();
    await Promise.allSettled([...this.#pending, this.#recorder?.close(), records.closeCall(this.id, summary)]);
    log.info({ call: this.id, reason: summary.reason, outcome: summary.outcome }, "call ended");
    this.#news.emit("rest");
    this.#news.emit("ended", summary);
  }

  #now(): string {
    return new Date(this.#runtime.clock.now()).toISOString();
  }
}
