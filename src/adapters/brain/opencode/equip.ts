// Gives an OpenCode server on this machine what Turno ships for it: skills, and the plugin that guards its shell.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { packageFile } from "../../../package-file.ts";
import { SKILLS, skillFile, type Where } from "../skills.ts";

export const GUARD_FILE = "turno-guard.js";

export interface Installed {
  path: string;
  /** `kept`: a different file was there, and is as it was. */
  outcome: "written" | "unchanged" | "kept";
}

/** The folder is OpenCode's own, such as `~/.config/opencode`. The server reads it when it starts. */
export function equipOpenCode(where: Where, configFolder: string): Installed[] {
  return [
    ...SKILLS[where].map(skillFile).map((file) => install(file, join(configFolder, file))),
    install(`opencode/${GUARD_FILE}`, join(configFolder, "plugins", GUARD_FILE)),
  ];
}

function install(shipped: string, path: string): Installed {
  const text = readFileSync(packageFile(shipped), "utf8");
  mkdirSync(dirname(path), { recursive: true });
  try {
    writeFileSync(path, text, { flag: "wx" });
    return { path, outcome: "written" };
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
    return { path, outcome: readFileSync(path, "utf8") === text ? "unchanged" : "kept" };
  }
}
