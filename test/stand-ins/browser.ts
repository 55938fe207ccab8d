import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type Browser, chromium } from "playwright-core";

const NAMES = ["chromium", "chromium-browser", "google-chrome"];

interface BrowserOptions {
  /** A WAV file that plays once into the microphone each time a page opens it. Without one, access is denied. */
  microphoneWav?: string;
  args?: readonly string[];
}

/** Starts the Chromium that `CHROMIUM` names, or else the one on the PATH. */
export function launchBrowser({ microphoneWav, args = [] }: BrowserOptions = {}): Promise<Browser> {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const candidates = NAMES.flatMap((name) => folders.map((folder) => join(folder, name)));
  const executablePath = process.env.CHROMIUM || candidates.find((path) => existsSync(path));
  if (!executablePath) throw new Error("This test needs Chromium: put it on the PATH, or set CHROMIUM to its path.");
  const microphone = microphoneWav
    ? ["--use-fake-ui-for-media-stream", `--use-file-for-fake-audio-capture=${microphoneWav}%noloop`]
    : ["--use-fake-ui-for-media-stream=deny"];
  return chromium.launch({ executablePath, args: ["--use-fake-device-for-media-stream", ...microphone, ...args] });
}
