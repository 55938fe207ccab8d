// The one session, and the file by which a restarted process finds it.
import { mkdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { PermissionRule } from "@opencode-ai/sdk/v2/client";
import { type OpenCodeServer, unlessGone } from "./server.ts";

const VERSION = 1;

/** Gives the id of a session that is idle, and in which these rules hold. */
export async function openSession(
  server: OpenCodeServer,
  sessionFile: string,
  permission: PermissionRule[],
): Promise<string> {
  const { api, directory } = server;
  const sessionID = await savedId(sessionFile, directory);
  const found = sessionID ? await api.session.get({ sessionID }).catch(unlessGone) : undefined;
  if (!sessionID || !found?.data) {
    // With a title, OpenCode does not ask the model for one. The guard plugin looks for the mark.
    const session = { title: "Turno", metadata: { turno: true }, permission };
    const { data } = await api.session.create(session, { throwOnError: true });
    await save(sessionFile, { version: VERSION, directory, id: data.id });
    return data.id;
  }
  // The process before this one may have died in mid-reply.
  const { data: statuses } = await api.session.status();
  if ((statuses?.[sessionID]?.type ?? "idle") !== "idle") await server.abort(sessionID);
  await server.rejectPending(sessionID);
  // An update appends, and the rules open with one that overrides all before it.
  if (!isDeepStrictEqual(found.data.permission?.slice(-permission.length), permission)) {
    await api.session.update({ sessionID, permission });
  }
  return sessionID;
}

/** The next request makes a new session. The old one stays on the server. */
export const leaveSession = (sessionFile: string) => rm(sessionFile, { force: true });

export async function deleteSession({ api, directory }: OpenCodeServer, sessionFile: string): Promise<void> {
  const sessionID = await savedId(sessionFile, directory);
  if (sessionID) await api.session.delete({ sessionID });
}

/** A file that cannot be used costs only the old session. */
async function savedId(file: string, directory: string): Promise<string | undefined> {
  try {
    const saved: Record<string, unknown> = JSON.parse(await readFile(file, "utf8"));
    const isUsable = saved.version === VERSION && saved.directory === directory;
    return isUsable ? String(saved.id).match(/^ses\w+$/)?.[0] : undefined;
  } catch {
    return undefined;
  }
}

async function save(file: string, saved: object): Promise<void> {
  await mkdir(dirname(file), { recursive: true, mode: 0o700 });
  await writeFile(`${file}.new`, `${JSON.stringify(saved)}\n`, { mode: 0o600 });
  await rename(`${file}.new`, file);
}
