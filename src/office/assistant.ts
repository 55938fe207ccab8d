// Opens what the desktop assistant needs, and runs it.
import { join } from "node:path";
import { openBrain } from "../adapters/brain/open.ts";
import { skillLines } from "../adapters/brain/skills.ts";
import { openDesktopLine } from "../adapters/desktop/line.ts";
import { SAMPLE_RATE } from "../adapters/desktop/sound-systems.ts";
import { dataFolder } from "../adapters/desktop/xdg.ts";
import { openMemory } from "../adapters/memory/memory.ts";
import { createAssistantMachine } from "../assistant/machine.ts";
import { RunningAssistant } from "../assistant/running-assistant.ts";
import { parseChart, shippedChart } from "../runtime/chart.ts";
import type { Notifier } from "../runtime/desktop.ts";
import type { Log } from "../runtime/ports.ts";
import type { AssistantConfig } from "./assistant-config.ts";
import { clockFor, engine, openSpeech } from "./office.ts";

/** Resolves once every model is loaded, so that the first request waits for none. */
export async function openAssistant(config: AssistantConfig, notifier: Notifier, log: Log) {
  const { manner, script, settings, instructions } = config;
  const brains = config.brains.map(([machine, server]) => {
    const brain = openBrain(server, join(dataFolder(), `${machine}-session.json`));
    const abilities = server.kind === "opencode" ? skillLines(machine) : ["You have no tools, so you can only advise."];
    return [machine, { brain, briefing: [...abilities, ...(instructions ? [instructions] : [])] }] as const;
  });
  const { speech, warmFirst, warmRest } = await openSpeech(config, log, { TURNO_DATA: dataFolder() }, {}, SAMPLE_RATE);
  const memory = config.hasMemory ? await openMemory() : null;
  const closing = new AbortController();
  await warmFirst(closing.signal);
  void warmRest(closing.signal);

  const assistant = new RunningAssistant({
    ...{ engine, speech, memory, notifier, manner, log },
    machine: createAssistantMachine(parseChart(shippedChart("assistant"))),
    agent: { script, settings, version: engine.versions.engine },
    clock: clockFor(config),
    brains: Object.fromEntries(brains),
    openLine: () => openDesktopLine(config.audio, log),
  });
  return {
    pressHotkey: () => assistant.pressHotkey(),
    async close() {
      closing.abort();
      await assistant.stop();
      await Promise.all([memory?.close(), ...brains.map(([, { brain }]) => brain.close())]);
    },
  };
}
