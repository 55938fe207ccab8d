import { Command } from "commander";
import { jsonLine, localTime, table } from "./output.ts";
import { printFromStore } from "./stored-output.ts";

export const inboxCommand = new Command("inbox")
  .description("list messages and callbacks, newest first")
  .option("--json", "print JSON Lines, one object for each entry")
  .action((options: { json?: true }, command: Command) =>
    printFromStore(command, async (store) => {
      const entries = await store.listInbox();
      if (options.json) return entries.map(jsonLine);
      if (entries.length === 0) return ["The inbox is empty."];
      return table([
        ["WHEN", "AGENT", "KIND", "NAME", "PHONE", "CALL", "TEXT"],
        ...entries.map(({ createdAt, agent, kind, name, phone, callId, text }) => [
          localTime(createdAt),
          agent,
          kind,
          name,
          phone,
          callId,
          text,
        ]),
      ]);
    }),
  );
