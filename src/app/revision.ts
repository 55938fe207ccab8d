// One version of an agent, with everything that its calls need open.

import { dataFolder, type Store } from "../adapters/store/store.ts";
import type { Agent } from "../agent/definition.ts";
import { withoutEcho } from "../media/echo/echo-free-line.ts";
import { withoutGaps } from "../media/input/gapless-line.ts";
import { openRecording, recordingFile } from "../media/recording/file.ts";
import type { LiveCall } from "../runtime/live-call.ts";
import type { AudioLine, Log, RecordingFile, TextLine } from "../runtime/ports.ts";
import type { InboxEntry, Party } from "../runtime/records.ts";
import type { AgentRuntime, RunningCall } from "../runtime/running-call.ts";
import type { Env } from "../support/env.ts";
import { answerCall, type Custom, clockFor, openRuntime, openSpeech } from "./agent-runtime.ts";
import { watchVisitMessages } from "./visit-messages/watch.ts";

/** What all of a server's agents share. */
export interface SharedServices extends Custom {
  env: Env;
  store: Store;
  log: Log;
  onCall?(call: RunningCall): void;
}

export type Revision = Awaited<ReturnType<typeof openRevision>>;

export async function openRevision(agent: Agent, { env, store, log, onCall, ...custom }: SharedServices) {
  const runtime = await openRuntime(agent, store, clockFor(agent), log, { ...custom, env });
  const opening = runtime.search.ready.then(() => openSpeech(agent, log, env, custom.adapters));
  const { speech, warmFirst, warmRest } = await opening.catch(async (error) => {
    await runtime.close();
    throw error;
  });
  const folder = dataFolder(env);
  const recordingFor = (call: string, sampleRate: number): RecordingFile =>
    openRecording(recordingFile(folder, call), sampleRate, (err) =>
      log.error({ call, err }, "A call's recording stopped"),
    );
  const closing = new AbortController();
  const calls = new Set<Promise<unknown>>();
  const keep = (call: RunningCall) => {
    calls.add(call.ended);
    void call.ended.then(() => calls.delete(call.ended));
    onCall?.(call);
    return call;
  };
  await warmFirst(closing.signal);
  const stopMessages = await watchVisitMessages({ agent, store, outbox: runtime.outbox, clock: runtime.clock, log });
  return {
    agent,
    addToInbox: (entry: InboxEntry) => runtime.records.addToInbox(entry),
    /** Renders the rest of its fixed sentences. Calls need not wait for it, and it never rejects. */
    warm: () => warmRest(closing.signal),
    answer(line: AudioLine, caller: Party): LiveCall {
      const steady = withoutGaps(withoutEcho(line), runtime.clock, agent.settings);
      return keep(answerCall({ ...runtime, speech, openRecording: recordingFor }, steady, caller));
    },
    /** `adapt` may give the call another clock, other tools and other records. */
    answerTyped: (line: TextLine, caller: Party, adapt: (runtime: AgentRuntime) => AgentRuntime) =>
      keep(answerCall(adapt(runtime), line, caller)),
    /** Waits for its calls to end, then closes what it opened. Never rejects. */
    async close() {
      closing.abort();
      await Promise.all([stopMessages(), ...calls]);
      await runtime.close();
    },
  };
}
