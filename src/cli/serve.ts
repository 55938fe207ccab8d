import { once } from "node:events";
import { Command } from "commander";
import type { Receptionist } from "../runtime/receptionist.ts";

export const serveCommand = new Command("serve")
  .description("answer calls from Twilio and from the call page")
  .argument("<dir...>", "an agent's folder")
  .action(async (folders: string[]) => {
    const { pino } = await import("pino");
    const { openStore } = await import("../adapters/store/store.ts");
    const { withoutEcho } = await import("../runtime/echo-free-line.ts");
    const { startServer } = await import("../server/server.ts");
    const { readSettings } = await import("../server/settings.ts");
    const { answer, clockFor, openOffice, openSpeech, readAgents } = await import("./office.ts");

    // A mistyped variable is not worth waiting for the models' download.
    readSettings(process.env);
    const agents = readAgents(folders);
    const log = pino({ base: null }, process.stderr);
    const store = await openStore({ env: process.env, log });
    const stopping = new AbortController();
    const opened = await Promise.all(
      agents.map(async (agent) => {
        const office = await openOffice(agent, store, clockFor(agent), log);
        const { speech, warmFirst, warmRest } = await openSpeech(agent, log);
        await warmFirst(stopping.signal);
        const receptionist: Receptionist = {
          name: agent.script.name,
          numbers: agent.numbers,
          languages: agent.script.languages,
          answer: (line, caller) => answer({ ...office, speech }, withoutEcho(line), caller),
        };
        return { receptionist, warmRest };
      }),
    );
    const server = await startServer({ receptionists: opened.map((each) => each.receptionist), env: process.env, log });
    for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => stopping.abort());
    for (const { warmRest } of opened) void warmRest(stopping.signal);
    console.log(`Turno is answering for ${agents.map(({ script }) => script.name).join(", ")}.`);
    console.log(`Phone it from your browser: ${server.pageUrl}`);

    await once(stopping.signal, "abort");
    log.info({}, "stopping: live calls may finish");
    await server.close();
    await store.close();
    process.exit(0);
  });
