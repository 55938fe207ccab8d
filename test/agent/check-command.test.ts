import { expect, test, vi } from "vitest";
import { checkCommand } from "../../src/cli/check.ts";
import { folderOf, withKeys } from "./folders.ts";

async function check(...folders: string[]) {
  const log = vi.spyOn(console, "log").mockImplementation(() => {});
  try {
    await checkCommand.parseAsync(folders, { from: "user" });
    return { lines: log.mock.calls.flat(), exitCode: process.exitCode ?? 0 };
  } finally {
    log.mockRestore();
    process.exitCode = undefined;
  }
}

test("a sound agent gets one line", async () => {
  expect(await check(folderOf(withKeys("")))).toEqual({ lines: ["OK: Bakery"], exitCode: 0 });
});

test("a warning is printed, and does not fail", async () => {
  const folder = folderOf(withKeys("data: { today: 1 }"));
  expect(await check(folder)).toEqual({
    lines: [expect.stringContaining(`${folder}/agent.yaml:2:9 warning: `)],
    exitCode: 0,
  });
});

test("an error in any agent fails", async () => {
  const broken = folderOf(withKeys("start: mian"));
  expect(await check(broken, folderOf(withKeys("")))).toEqual({
    lines: [`${broken}/agent.yaml:2:8 unknown flow "mian": did you mean "main"?`],
    exitCode: 1,
  });
});
