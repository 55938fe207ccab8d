import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished, vi } from "vitest";

/** For one test, makes a new folder the home, every XDG folder and the whole PATH, with these shell scripts in it. */
export function homeWithPrograms(scripts: Record<string, string> = {}): string {
  const home = mkdtempSync(join(tmpdir(), "turno-home-"));
  for (const [name, script] of Object.entries(scripts))
    writeFileSync(join(home, name), `#!/bin/sh\nPATH=/usr/bin:/bin\n${script}\n`, { mode: 0o755 });
  for (const name of ["PATH", "HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"]) vi.stubEnv(name, home);
  onTestFinished(() => {
    vi.unstubAllEnvs();
    rmSync(home, { recursive: true, force: true });
  });
  return home;
}
