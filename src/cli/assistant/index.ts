import { Command } from "commander";
import { addInstallCommand } from "./install.ts";
import { addTriggerCommand } from "./trigger.ts";

export const assistantCommand = new Command("assistant").description("a voice assistant for a Linux desktop");
addInstallCommand(assistantCommand);
addTriggerCommand(assistantCommand);
