// What `turno chat` and `turno call` share: one call from the terminal, a turn at a time.
import { openStore } from "../adapters/store/store.ts";
import type { Agent } from "../agent/definition.ts";
import { errandOf } from "../dialog/errand.ts";
import { withoutSecrets } from "../dialog/secrets.ts";
import { answer, clockFor, type OpenOffice, openOffice, readAgents } from "../office/office.ts";
import { plain } from "../office/plain-text.ts";
import { localTimeAt } from "../runtime/local-time.ts";
import type { Line, Log } from "../runtime/ports.ts";
import type { RunningCall, Speech } from "../runtime/running-call.ts";
import { type ErrandFlags, wishOf } from "./errand-options.ts";
import { jsonLine } from "./output.ts";

export interface RehearsalOptions extends ErrandFlags {
  json?: true;
  now?: string;
}

export interface Rehearsal<Turn> {
  name: string;
  line: Line & { take(turn: Turn): void; leave(): void };
  turns: AsyncIterable<Turn> | Iterable<Turn>;
  openSpeech?(agent: Agent, log: Log): Promise<Speech>;
}

const complain = (_: object, message: string) => console.error(`turno: ${plain(message)}`);
const log: Log = { info() {}, warn: complain, error: complain };

export async function rehearse<Turn>(
  folder: string,
  options: RehearsalOptions,
  rehearsal: Rehearsal<Turn>,
): Promise<void> {
  const [agent] = readAgents([folder]);
  if (!agent) return;
  const clock = clockFor(agent, options.now);
  const { script } = agent;
  const isOutbound = options.flow || options.set || options.language;
  const errand = isOutbound ? errandOf(script, wishOf(options), localTimeAt(clock.now(), script.timezone)) : undefined;
  const store = await openStore({ env: process.env, log });
  let office: OpenOffice | undefined;
  try {
    office = await openOffice(agent, store, clock, log);
    const speech = (await rehearsal.openSpeech?.(agent, log)) ?? null;
    const caller = { line: rehearsal.name, from: null, to: agent.numbers[0] ?? null, errand };
    await converse(answer({ ...office, speech }, rehearsal.line, caller), options, rehearsal);
  } finally {
    await office?.close();
    await store.close();
  }
}

async function converse<Turn>(
  call: RunningCall,
  options: RehearsalOptions,
  { line, turns }: Rehearsal<Turn>,
): Promise<void> {
  // A reader that has gone, such as `head`, is a caller who has hung up.
  process.stdout.on("error", () => line.leave());
  let said: string[] = [];
  let heard = "";
  call.onTranscript(({ speaker, text }) => {
    if (speaker === "agent") said.push(text);
    else heard = text;
  });

  /** Prints the agent's reply once it is over, and says whether the call goes on. */
  const printReply = async (afterTurnId?: number) => {
    const goesOn = await call.untilListening(afterTurnId);
    const say = said.join(" ");
    const isSpoken = line.kind === "audio";
    if (options.json) {
      const { task, secrets } = call.context.dialog;
      console.log(
        jsonLine({ say, slots: withoutSecrets(task.slots, secrets), ended: !goesOn, ...(isSpoken && { heard }) }),
      );
    } else {
      if (isSpoken && afterTurnId !== undefined) console.log(`caller: ${plain(heard)}`);
      console.log(`agent: ${plain(say)}`);
    }
    [said, heard] = [[], ""];
    return goesOn;
  };

  if (await printReply()) {
    for await (const turn of turns) {
      const turnId = call.context.turn.id;
      line.take(turn);
      if (!(await printReply(turnId))) break;
    }
  }
  line.leave();
  const { reason } = await call.ended;
  if (reason.endsWith("-fault")) process.exitCode = 1;
}
