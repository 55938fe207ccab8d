import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Ajv } from "ajv";
import { expect, onTestFinished, test } from "vitest";
import { checkCommand } from "../../src/cli/check.ts";
import { testCommand } from "../../src/cli/test.ts";
import { packageFile } from "../../src/package-file.ts";
import { asking, writeAgent } from "../stand-ins/agents.ts";
import { run } from "./scenario-runs.ts";

const PASSES = "version: 1\nsteps:\n  - agent: Tell me the thing\n";

function agentWith(scenarios) {
  const folder = writeAgent(asking("tries: 3"), mkdtempSync(join(tmpdir(), "turno-scenarios-")));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  mkdirSync(join(folder, "scenarios", "more"), { recursive: true });
  for (const [name, text] of Object.entries(scenarios)) writeFileSync(join(folder, "scenarios", name), text);
  return folder;
}

test("files are found and read as people save them", async () => {
  const folder = agentWith({
    "a.YML": `\ufeff${PASSES.replaceAll("\n", "\r\n")}`,
    "more/b.yaml": PASSES,
    "._a.yaml": "\0",
    "notes.md": "Not a scenario",
  });
  expect(await run(testCommand, folder)).toEqual({ output: "pass  a\npass  b\n2 passed, 0 failed", exitCode: 0 });
});

test("a folder with no scenarios does not pass", async () => {
  await expect(run(testCommand, agentWith({}))).rejects.toThrow("There are no scenarios");
});

test("`turno check` finds a scenario's mistakes", async () => {
  const folder = agentWith({ "a.yaml": PASSES.replace("agent", "agnet") });
  expect(await run(checkCommand, folder)).toEqual({
    output: `${join(folder, "scenarios", "a.yaml")}:3:5 unknown key "agnet": did you mean "agent"?`,
    exitCode: 1,
  });
});

test("failures and mistakes are printed and written as JUnit, with the caller's text as text", async () => {
  const fails = `${PASSES}  - caller: "a <b> & ]]> \\e[2J \\ud83d"\n  - agent: Goodbye\nname: 'A "name" <here>'`;
  const folder = agentWith({ "a.yaml": PASSES, "b.yaml": fails, "c.yaml": "steps: [agent: a]" });
  const report = join(folder, "reports", "junit.xml");
  const { output, exitCode } = await run(testCommand, folder, "--junit", report);
  expect(exitCode).toBe(1);
  expect(output).toMatch(
    /b\.yaml:5:5 .*expected: Goodbye.*actual: +Got it.*caller +a <b> & ]]> {2}\[2J.*1 passed, 1 failed, 1 with/s,
  );
  const xml = readFileSync(report, "utf8");
  expect(xml).toContain('<testsuite name="Test Shop" tests="3" failures="1" errors="1"');
  expect(xml).toMatch(/name="A &quot;name&quot; &lt;here.*<failure .*a &lt;b&gt; &amp; ]]&gt; {2}\[2J {2}.*<error /s);
});

test("the schema is valid JSON Schema", () => {
  const schema = JSON.parse(readFileSync(packageFile("schemas/scenario.schema.json"), "utf8"));
  expect(new Ajv().validateSchema(schema)).toBe(true);
});
