import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import Sqlite from "better-sqlite3";
import { afterEach, expect, test, vi } from "vitest";
import { dataFolder } from "../../src/adapters/store/store.ts";
import { replayCommand } from "../../src/cli/replay.ts";
import { Turno } from "../end-to-end/turno.ts";
import { asking, writeAgent } from "../stand-ins/agents.ts";
import { run } from "./scenario-runs.ts";

afterEach(() => vi.unstubAllEnvs());

function newTurno() {
  const turno = new Turno();
  vi.stubEnv("TURNO_DATA", turno.data);
  vi.stubEnv("DATABASE_URL", "");
  return turno;
}

test("a typed call is replayed after its agent is edited, and becomes a test of it", async () => {
  const turno = newTurno();
  const folder = writeAgent(asking("expect: date"), turno.folder);
  await turno.run(["chat", folder], "Thursday \u001b[2J\n");
  const [{ id }] = turno.query("select id from calls");
  writeAgent(asking("expect: date").replace("Got it.", "Noted."), folder);

  expect(await run(replayCommand, id.slice(0, 6))).toEqual({
    exitCode: 0,
    output: expect.stringMatching(/Thursday {2}\[2J.*Got it\..*matches all/s),
  });
  expect(await run(replayCommand, id, "--against", folder)).toEqual({
    exitCode: 1,
    output: expect.stringMatching(/recorded: says "Got it.*edited: +says "Noted/s),
  });

  const file = join(folder, "scenarios", "call.yaml");
  expect(await run(replayCommand, id, "--scenario", file)).toMatchObject({ exitCode: 0 });
  expect(await turno.run(["test", folder])).toMatchObject({
    code: 1,
    stdout: expect.stringContaining("expected: Got it."),
  });
  writeFileSync(file, "mine");
  await expect(run(replayCommand, id, "--scenario", file)).rejects.toThrow("already exists");
  expect(readFileSync(file, "utf8")).toBe("mine");
});

test("a call from a store of version 0.1 asks for --against", async () => {
  const dump = readFileSync(new URL("../adapters/store/store-0.1.sql", import.meta.url), "utf8");
  new Sqlite(join(dataFolder(newTurno().env), "turno.db")).exec(dump).close();
  await expect(run(replayCommand, "a")).rejects.toThrow("--against DIR");
});
