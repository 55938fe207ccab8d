import { vi } from "vitest";

// Each `print` leaves a listener behind, and a test file prints more often than any command.
process.stdout.setMaxListeners(0);

/** What goes to standard output during the work. */
export async function printed(work: () => Promise<unknown>): Promise<string> {
  const write = vi.spyOn(process.stdout, "write").mockReturnValue(true);
  try {
    await work();
    return write.mock.calls.map(([text]) => text).join("");
  } finally {
    write.mockRestore();
  }
}
