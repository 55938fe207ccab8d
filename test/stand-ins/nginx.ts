// A real nginx on loopback, with the shipped configuration.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { vi } from "vitest";
import { packageFile } from "../../src/package-file.ts";

export async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** `nodes` take the place of the Compose file's two. */
export async function startNginx(folder, port, nodes) {
  const site = readFileSync(packageFile("deploy/nginx.conf"), "utf8")
    .replace(/turno-(\d):3000/g, (_, number) => new URL(nodes[number - 1]).host)
    .replace("listen 8080", `listen 127.0.0.1:${port}`);
  const temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((name) => `${name}_temp_path ${name};`);
  const main = "daemon off; master_process off; pid nginx.pid; events {}";
  writeFileSync(join(folder, "nginx.conf"), `${main} http { access_log off; ${temporary.join(" ")}\n${site} }`);
  // Debian keeps it off an ordinary user's PATH.
  const env = { PATH: `${process.env.PATH}:/usr/sbin` };
  const child = spawn("nginx", ["-p", folder, "-c", "nginx.conf", "-e", "nginx.log"], { env, stdio: "ignore" });
  const exited = once(child, "exit");
  await vi.waitFor(() => fetch(`http://127.0.0.1:${port}/healthz`), { timeout: 30_000 });
  return { close: () => child.kill() && exited };
}
