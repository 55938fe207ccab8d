import { Command } from "commander";
import { dataFolder, locateStore } from "../adapters/store/store.ts";
import { printFromStore } from "./stored-output.ts";

export const forgetCommand = new Command("forget")
  .description("delete for good every call from a phone number or in which it was given, and its bookings")
  .argument("<number...>", "one phone number, with any spaces and punctuation")
  .option("--dry-run", "list the calls, and delete nothing")
  .action((parts: string[], { dryRun }: { dryRun?: true }, command: Command) => {
    const { path, exists } = locateStore(process.env);
    // A script must not take a mistyped folder for a deletion.
    if (!exists)
      throw new Error(`Nothing was deleted: there is no ${path}. Set the server's TURNO_DATA or DATABASE_URL.`);
    return printFromStore(command, async (store) => {
      const { forget } = await import("../office/privacy/forget.ts");
      return forget(store, dataFolder(process.env), parts.join(" "), dryRun);
    });
  });
