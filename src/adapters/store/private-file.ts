import { writeFileSync } from "node:fs";

/** SQLite would make the file readable by all. Its side files copy this mode. */
export function createPrivateFile(path: string): void {
  try {
    writeFileSync(path, "", { flag: "wx", mode: 0o600 });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
  }
}
