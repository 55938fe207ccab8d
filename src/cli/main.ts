import { readFileSync } from "node:fs";
import { Command } from "commander";
import { packageFile } from "../package-file.ts";
import { causeOf } from "../runtime/wiring.ts";
import { callCommand } from "./call.ts";
import { callsCommand } from "./calls.ts";
import { chatCommand } from "./chat.ts";
import { checkCommand } from "./check.ts";
import { inboxCommand } from "./inbox.ts";
import { serveCommand } from "./serve.ts";

const { version, description } = JSON.parse(readFileSync(packageFile("package.json"), "utf8"));
const program = new Command("turno").description(description).version(version);
for (const command of [serveCommand, checkCommand, chatCommand, callCommand, callsCommand, inboxCommand]) {
  program.addCommand(command);
}

await program.parseAsync().catch((error) => program.error(causeOf(error)));
