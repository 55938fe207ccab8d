import { mkdirSync, renameSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { serve } from "turno";
import { onTestFinished, vi } from "vitest";
import { closedAfterAll, Turno } from "../end-to-end/turno.ts";
import { startTwilio } from "../stand-ins/twilio.ts";
import { recogniser, voice } from "./program.ts";

export const agentOf = (steps, keys = {}) => ({
  name: "Shop",
  settings: { noInputMs: 60_000, toolTimeoutMs: 60_000, openEndedSilenceMs: 300 },
  flows: { main: { steps } },
  ...keys,
});

/** A scratch folder with these files, a phone, and a way to serve the folder until the test ends. */
export async function setUp(files) {
  const twilio = closedAfterAll(await startTwilio());
  const turno = new Turno();
  const env = { ...twilio.env, PORT: "0", TURNO_DATA: turno.data, TURNO_DRAIN_MS: "0" };
  /** As editors do: to another name, and then over the old file. */
  const save = (name, content) => {
    const file = join(turno.folder, name);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(`${file}.swp`, typeof content === "string" ? content : JSON.stringify(content));
    renameSync(`${file}.swp`, file);
  };
  for (const [name, content] of Object.entries(files)) save(name, content);

  let printed = "";
  const print = (text) => {
    printed += text;
    return true;
  };
  vi.spyOn(process.stderr, "write").mockImplementation(print);
  vi.spyOn(console, "error").mockImplementation(print);
  onTestFinished(() => vi.restoreAllMocks());

  const start = async ({ agents = ["."], adapters, ...options } = {}) => {
    const paths = agents.map((name) => join(turno.folder, name));
    const server = await serve({ agents: paths, env, adapters: { recogniser, voice, ...adapters }, ...options });
    onTestFinished(server.close);
    return server;
  };
  return { twilio, turno, save, start, timesPrinted: (words) => printed.split(words).length - 1 };
}
