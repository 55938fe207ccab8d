import { createInterface } from "node:readline";
import { Command } from "commander";
import { TypedLine } from "../adapters/line/typed.ts";
import { errandOptions } from "./errand-options.ts";
import type { RehearsalOptions } from "./rehearsal.ts";

export const chatCommand = new Command("chat")
  .description("talk to an agent by typing, one turn a line")
  .argument("<dir>", "the agent's folder")
  .option("--now <time>", "the agent's local time, such as 2026-03-02T09:00")
  .option("--json", 'print {"say", "slots", "ended"} for the greeting and after each turn')
  .action(async (folder: string, options: RehearsalOptions) => {
    const { rehearse } = await import("./rehearsal.ts");
    const turns = { [Symbol.asyncIterator]: () => createInterface({ input: process.stdin })[Symbol.asyncIterator]() };
    await rehearse(folder, options, { name: "chat", line: new TypedLine(), turns });
    process.stdin.destroy();
  });

for (const option of errandOptions()) chatCommand.addOption(option);
