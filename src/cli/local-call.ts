// What `turno chat` and `turno call` share: one call from the terminal, a turn at a time.
import { randomUUID } from "node:crypto";
import type { CountryCode } from "libphonenumber-js";
import { openStore } from "../adapters/store/store.ts";
import { phoneNumberOf } from "../agent/config/locale.ts";
import type { Agent } from "../agent/definition.ts";
import { answerCall, clockFor, type OpenRuntime, openRuntime, readAgents } from "../app/agent-runtime.ts";
import type { TurnReading } from "../dialog/commands/command.ts";
import { outboundCallOf } from "../dialog/outbound-call.ts";
import { withoutSecrets } from "../dialog/secrets.ts";
import { askedIn } from "../dialog/walk.ts";
import { rowsOf } from "../insight/reading.ts";
import { asStored, enrol } from "../ops/identity/enrol.ts";
import { joinAsLocalNode } from "../ops/local-node.ts";
import { recoverLocalCalls } from "../ops/recovery.ts";
import type { Line, Log } from "../runtime/ports.ts";
import type { RunningCall, SpeechServices } from "../runtime/running-call.ts";
import { localTimeAt } from "../support/local-time.ts";
import { plain } from "../support/plain-text.ts";
import { log, untilHungUp } from "./foreground.ts";
import { type OutboundFlags, wishOf } from "./outbound-options.ts";
import { jsonLine } from "./output.ts";

export interface LocalCallOptions extends OutboundFlags {
  json?: true;
  explain?: true;
  from?: string;
  now?: string;
}

interface LocalCall<Turn> {
  name: string;
  line: Line & { take(turn: Turn): void; leave(): void };
  turns: AsyncIterable<Turn> | Iterable<Turn>;
  openSpeech?(agent: Agent, log: Log): Promise<SpeechServices>;
}

export async function runLocalCall<Turn>(
  folder: string,
  options: LocalCallOptions,
  localCall: LocalCall<Turn>,
): Promise<void> {
  const [agent] = readAgents([folder]);
  if (!agent) return;
  const clock = clockFor(agent, options.now);
  const { script } = agent;
  const isOutbound = options.flow || options.set || options.language;
  const outboundCall = isOutbound
    ? outboundCallOf(script, wishOf(options), localTimeAt(clock.now(), script.timezone))
    : undefined;
  const from = options.from === undefined ? null : numberOf(options.from, agent);
  const node = randomUUID();
  const store = await openStore({ env: process.env, log, node });
  let runtime: OpenRuntime | undefined;
  let leave: (() => Promise<void>) | undefined;
  try {
    const enrolled = await enrol(store, agent, { nowMs: clock.now() });
    runtime = await openRuntime(enrolled, store, clock, log);
    await recoverLocalCalls(store, [{ ...runtime.records, name: asStored(enrolled).script.name }]);
    const speech = (await localCall.openSpeech?.(agent, log)) ?? null;
    const caller = { line: localCall.name, from, to: agent.numbers[0] ?? null, outboundCall };
    const hungUp = untilHungUp();
    leave = await joinAsLocalNode(store, node);
    const { ready } = runtime.search;
    // On an audio line, the wait would be the caller's silence.
    if (speech) await ready;
    await converse(answerCall({ ...runtime, speech }, localCall.line, caller), options, localCall, { ready, hungUp });
  } finally {
    await leave?.();
    await runtime?.close();
    await store.close();
  }
}

function numberOf(text: string, { script }: Agent): string {
  const number = phoneNumberOf(text, script.region as CountryCode);
  if (!number) throw new Error(`--from: "${text}" is not a phone number. Write it in full, such as +12025550142.`);
  return number;
}

async function converse<Turn>(
  call: RunningCall,
  options: LocalCallOptions,
  { line, turns }: LocalCall<Turn>,
  { ready, hungUp }: { ready: Promise<unknown>; hungUp: Promise<unknown> },
): Promise<void> {
  let said: string[] = [];
  let heard = "";
  let explained: TurnReading | undefined;
  call.onTranscript(({ speaker, text }) => {
    if (speaker === "agent") said.push(text);
    else heard = text;
  });

  /** Prints the agent's reply once it is over, and says whether the call goes on. */
  const printReply = async (afterTurnId?: number) => {
    const goesOn = await call.untilListening(afterTurnId);
    const say = said.join(" ");
    const isSpoken = line.kind === "audio";
    const { dialog } = call.context;
    const isNew = options.explain && dialog.reading && dialog.reading !== explained;
    const reading = isNew && dialog.reading ? withoutSecrets(rowsOf(dialog.reading), dialog.secrets) : undefined;
    explained = dialog.reading;
    if (options.json) {
      const state = withoutSecrets(
        { slots: dialog.task.slots, ended: !goesOn, ...(goesOn && askedIn(dialog)) },
        dialog.secrets,
      );
      console.log(jsonLine({ say, ...state, ...(isSpoken && { heard }), reading }));
    } else {
      if (isSpoken && afterTurnId !== undefined) console.log(`caller: ${plain(heard)}`);
      for (const { command, words, by } of reading ?? [])
        console.log(plain(`  ${(by ?? "").padEnd(5)}  ${command}  ← "${words}"`));
      console.log(`agent: ${plain(say)}`);
    }
    [said, heard] = [[], ""];
    return goesOn;
  };

  const takeTurns = async () => {
    if (!(await printReply())) return;
    for await (const turn of turns) {
      await ready;
      const turnId = call.context.turn.id;
      line.take(turn);
      if (!(await printReply(turnId))) return;
    }
  };

  try {
    await Promise.race([takeTurns(), hungUp]);
  } finally {
    // Also when the input fails, as a closed terminal's does.
    line.leave();
    const { reason } = await call.ended;
    if (reason.endsWith("-fault")) process.exitCode = 1;
  }
}
