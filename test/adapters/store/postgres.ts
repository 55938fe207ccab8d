// A real PostgreSQL of the test file's own, which listens only on a Unix socket in a private folder.
import { execFile, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import pg from "pg";
import { afterAll, beforeAll, vi } from "vitest";
import { type DataEnv, newEnv } from "./fixtures.ts";

export const PASSWORD = "hunter2-secret";
export const SOCKET = ".s.PGSQL.5432";

/** Debian keeps the server's programs off the PATH. */
function program(name: string): string {
  const root = "/usr/lib/postgresql";
  const [version] = existsSync(root) ? readdirSync(root).sort((a, b) => Number(b) - Number(a)) : [];
  return version ? join(root, version, "bin", name) : name;
}

/** PostgreSQL will not run as root. */
function account(): { uid: number; gid: number } | undefined {
  const id = (flag: string) => Number(execFileSync("id", [flag, "nobody"], { encoding: "utf8" }));
  return process.getuid?.() === 0 ? { uid: id("-u"), gid: id("-g") } : undefined;
}

export async function query(url: string, text: string) {
  const client = new pg.Client(url);
  await client.connect();
  try {
    return (await client.query(text)).rows;
  } finally {
    await client.end();
  }
}

/** Runs from before the file's tests until after them. */
export function usePostgres() {
  const folder = mkdtempSync(join(tmpdir(), "turno-pg-"));
  const owner = account();
  const options = { cwd: folder, ...owner };
  const urlOf = (database: string) => `postgres://turno:${PASSWORD}@/${database}?host=${folder}`;
  let databases = 0;
  let stop = async () => {};

  async function start(): Promise<void> {
    const flags = ["-D", "data", "-k", folder, "-p", "5432", "-h", "", "-F"];
    const server = spawn(program("postgres"), flags, { ...options, stdio: "ignore" });
    const exited = once(server, "exit");
    stop = async () => {
      server.kill("SIGINT");
      await exited;
    };
    await vi.waitFor(() => query(urlOf("postgres"), "select 1"), { timeout: 60_000, interval: 50 });
  }

  beforeAll(async () => {
    if (owner) chownSync(folder, owner.uid, owner.gid);
    writeFileSync(join(folder, "password"), PASSWORD, { mode: 0o644 });
    const flags = [
      "-D",
      "data",
      "-U",
      "turno",
      "--pwfile=password",
      "-A",
      "password",
      "-E",
      "UTF8",
      "--no-locale",
      "-N",
    ];
    await promisify(execFile)(program("initdb"), flags, options);
    await start();
  });
  afterAll(async () => {
    await stop();
    rmSync(folder, { recursive: true });
  });

  return {
    folder,
    start,
    stop: () => stop(),
    /** Names an empty database. */
    async newEnv(settings = ""): Promise<Required<DataEnv>> {
      const name = `test${databases++}`;
      await query(urlOf("postgres"), `create database ${name} strategy file_copy ${settings}`);
      return { ...newEnv(), DATABASE_URL: urlOf(name) };
    },
  };
}
