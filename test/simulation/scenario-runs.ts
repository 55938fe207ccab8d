import { vi } from "vitest";

/** Runs a command in this process. */
export async function run(command, ...args) {
  const log = vi.spyOn(console, "log").mockImplementation(() => {});
  try {
    await command.parseAsync(args, { from: "user" });
    return { output: log.mock.calls.flat().join("\n"), exitCode: process.exitCode ?? 0 };
  } finally {
    log.mockRestore();
    process.exitCode = undefined;
  }
}
