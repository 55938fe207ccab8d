// `npm run bench`. Each part has a process of its own, and runs only if it has what it needs.
import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";

const PARTS = [
  { file: "overhead.js" },
  { file: "understanding.js" },
  { file: "referee.js", needs: "TURNO_REFEREE", measures: "whole phone calls" },
  { file: "real-sound.js", needs: "TURNO_SPEECH_DATA", measures: "recorded sound" },
  { file: "postgres.js", needs: "TURNO_SCRATCH_DATABASE", measures: "PostgreSQL" },
  { file: "studio.js", needs: "CHROMIUM", measures: "the studio" },
];

for (const { file, needs, measures } of PARTS) {
  if (needs && !process.env[needs]) {
    console.log(`Set ${needs} to measure ${measures} too. See docs/benchmarks.md.`);
    continue;
  }
  const { status } = spawnSync(process.execPath, [fileURLToPath(new URL(file, import.meta.url))], { stdio: "inherit" });
  if (status !== 0) process.exitCode = 1;
}
