import { Command } from "commander";
import { scaffold, templateNames } from "../agent/scaffold.ts";
import { shellWord } from "./shell.ts";

const NEXT = { chat: "talk to it by typing", check: "find mistakes", test: "run its scenarios", serve: "phone it" };

/** As a shell would need it, and never to be taken for an option. */
function asArgument(folder: string): string {
  return shellWord(folder.startsWith("-") ? `./${folder}` : folder);
}

export const initCommand = new Command("init")
  .description("make a working agent from a template")
  .argument("[dir]", "the new agent's folder", ".")
  .option("--template <name>", "the agent to start from", "starter")
  .addHelpText("after", () => `\nTemplates: ${templateNames().join(", ")}`)
  .action((folder: string, { template }: { template: string }) => {
    for (const file of scaffold(folder, template)) console.log(`Wrote ${file}`);
    console.log("\nNext:");
    for (const [command, purpose] of Object.entries(NEXT))
      console.log(`  npx turno ${command.padEnd(5)} ${asArgument(folder)}   # ${purpose}`);
  });
