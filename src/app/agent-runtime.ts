// Opens what an agent's calls need. This folder is the one place where adapters meet the runtime.
import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { Temporal } from "temporal-polyfill";
import { withDeliveries } from "../adapters/notify/outbox.ts";
import { type Adapters, openModel, openSpeechServices, type Served } from "../adapters/providers.ts";
import { type OpenSearch, openSearch } from "../adapters/search/live.ts";
import { withSpool } from "../adapters/store/spool.ts";
import { dataFolder, type Store } from "../adapters/store/store.ts";
import { systemClock } from "../adapters/system-clock.ts";
import type { ToolFunctions } from "../adapters/tools/function.ts";
import { CachedVoice } from "../adapters/tts/cache.ts";
import type { Agent } from "../agent/definition.ts";
import { formatProblem, loadAgents } from "../agent/load.ts";
import { fixedSentences } from "../dialog/fixed-sentences.ts";
import type { Speech } from "../dialog/state.ts";
import { speakable } from "../language/index.ts";
import { openVoiceDetector } from "../media/vad/silero.ts";
import { asStored } from "../ops/identity/enrol.ts";
import { loadEngine } from "../runtime/engine.ts";
import type { Clock, Line, Log } from "../runtime/ports.ts";
import type { CallRecords, Party } from "../runtime/records.ts";
import { type AgentRuntime, RunningCall } from "../runtime/running-call.ts";
import { digest } from "../support/digest.ts";
import type { Env } from "../support/env.ts";
import { causeOf } from "../support/errors.ts";
import { readLocalTime } from "../support/local-time.ts";
import { withBookings } from "./bookings.ts";
import { followClosedDays } from "./closed-days.ts";
import { withReports } from "./reports/reporting.ts";
import { openTools } from "./tools.ts";

export const TELEPHONE_RATE = 8000;
/** A TTS provider that takes longer over one sentence is left to the calls' own deadlines. */
const WARMING_TIMEOUT_MS = 15_000;

export const engine = loadEngine();

/** Reads agents' folders, printing their warnings, and throws their errors. */
export function readAgents(folders: readonly string[], env: Env = process.env, hasModel = false): Agent[] {
  const { agents, problems } = loadAgents(folders, env, hasModel);
  const report = problems.map(formatProblem).join("\n");
  if (problems.some(({ severity }) => severity === "error")) throw new Error(report);
  if (report) console.error(report);
  return agents;
}

/** The machine's clock, optionally set so that it is now `localNow` in the agent's time zone. */
export function clockFor({ script }: Pick<Agent, "script">, localNow?: string): Clock {
  const offsetMs = localNow === undefined ? 0 : readLocalTime(localNow, script.timezone, "--now") - Date.now();
  return { ...systemClock, now: () => Date.now() + offsetMs };
}

/** What a program that uses Turno as a library brings of its own. */
export interface Custom {
  tools?: ToolFunctions;
  adapters?: Adapters;
  env?: Env;
  inspect?: AgentRuntime["inspect"];
}

export interface OpenRuntime extends AgentRuntime {
  search: OpenSearch;
  /** For an entry that no call leaves. It rejects while the store is away. */
  outbox: Pick<CallRecords, "addToInbox">;
  /** For when its last call has ended. Never rejects. */
  close(): Promise<void>;
}

/** A runtime for typed calls. Those on an audio line also need `openSpeech`. */
export async function openRuntime(
  agent: Agent,
  store: Store,
  clock: Clock,
  log: Log,
  custom: Custom = {},
): Promise<OpenRuntime> {
  const model = await openModel(agent, log, custom.adapters);
  const spool = join(dataFolder(custom.env ?? process.env), "spool", digest(agent.stored?.key ?? agent.script.name));
  const outbox = await withDeliveries(store, asStored(agent), log);
  const { closeSpool, ...spooled } = await withSpool(outbox, spool, log);
  const { records: reported, closeReports } = withReports(spooled, { store, script: agent.script, model, log });
  const records = withBookings(reported, agent, clock);
  const { tools, close: closeTools } = await openTools(agent, { store, records, clock, log, functions: custom.tools });
  let search: OpenSearch | undefined;
  const close = async () => {
    search?.close();
    closeSpool();
    await Promise.all([closeTools(), closeReports()]);
  };
  try {
    search = await openSearch(asStored(agent), log, custom.env, { store });
    const { inspect } = custom;
    const agentNow = await followClosedDays(agent, store, clock);
    return {
      ...{ engine, speech: null, search, model, tools, records, outbox, clock, log, close, inspect },
      // Read as each call begins.
      get agent() {
        return agentNow();
      },
    };
  } catch (error) {
    await close();
    throw error;
  }
}

export async function openSpeech(
  agent: Served,
  log: Log,
  env: Env = process.env,
  adapters?: Adapters,
  sampleRate = TELEPHONE_RATE,
) {
  const { recogniser, voice: liveVoice } = await openSpeechServices(agent, log, adapters);
  const locale = { region: agent.script.region, now: Temporal.Now.plainDateTimeISO().toString().slice(0, 16) };
  const voiced = ({ text, language }: Speech) => ({ text: speakable(text, { ...locale, language }), language });
  const { first, rest } = fixedSentences(agent.script);
  const voice = new CachedVoice(liveVoice, [...first, ...rest].map(voiced), join(dataFolder(env), "speech"), log);
  const warm = async (sentences: readonly Speech[], stop: AbortSignal) => {
    try {
      for (const sentence of sentences.map(voiced)) {
        if (stop.aborted) return;
        const signal = AbortSignal.timeout(WARMING_TIMEOUT_MS);
        await voice.warm({ ...sentence, sampleRate }, signal);
        signal.throwIfAborted();
      }
    } catch (error) {
      log.warn({ agent: agent.script.name }, `sentences could not be rendered ahead of calls: ${causeOf(error)}`);
    }
  };
  return {
    speech: { detector: await openVoiceDetector(), recogniser, voice, lastResort: voice.lastResort },
    /** The greeting, the fillers and the apology. */
    warmFirst: (stop: AbortSignal) => warm(first, stop),
    warmRest: (stop: AbortSignal) => warm(rest, stop),
  };
}

export function answerCall(
  runtime: AgentRuntime & { search?: Partial<Pick<OpenSearch, "scriptForCall">> },
  line: Line,
  caller: Party,
): RunningCall {
  const { agent, search } = runtime;
  const script = search?.scriptForCall?.(agent.script) ?? agent.script;
  return new RunningCall({ ...runtime, agent: { ...agent, script } }, line, { ...caller, id: randomUUID() });
}
