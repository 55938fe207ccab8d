import { Command } from "commander";
import { dataFolder } from "../adapters/store/store.ts";
import { printFromStore } from "./stored-output.ts";

export const forgetCommand = new Command("forget")
  .description("delete for good every call from a phone number or in which it was given, and its bookings")
  .argument("<number...>", "one phone number, with any spaces and punctuation")
  .option("--dry-run", "list the calls, and delete nothing")
  .action((parts: string[], { dryRun }: { dryRun?: true }, command: Command) =>
    printFromStore(command, async (store) => {
      const { forget } = await import("../office/privacy/forget.ts");
      return forget(store, dataFolder(process.env), parts.join(" "), dryRun);
    }),
  );
