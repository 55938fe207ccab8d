import { errorCode } from "../../adapters/http/error-code.ts";
import { warmFetch } from "../../adapters/http/warm-fetch.ts";
import { type Finding, faulty, ok, PATIENCE_MS, warning } from "./finding.ts";

const LOOPBACK = ["localhost", "127.0.0.1", "[::1]"];

/** Whether the address leads to a running Turno, from this machine at least. */
export async function checkPublicUrl(publicUrl: string | undefined, isNeeded: boolean): Promise<Finding[]> {
  if (!publicUrl) {
    return [(isNeeded ? faulty : warning)("PUBLIC_URL is not set, so no webhook can reach the server")];
  }
  const { protocol, hostname } = new URL(publicUrl);
  const findings = [await checkHealth(`${publicUrl}/healthz`)];
  if (LOOPBACK.includes(hostname)) findings.push(warning("PUBLIC_URL can be reached from this machine only"));
  else if (protocol !== "https:")
    findings.push(faulty("PUBLIC_URL must be https, since carriers stream only over TLS"));
  return findings;
}

async function checkHealth(url: string): Promise<Finding> {
  try {
    const response = await warmFetch(url, { signal: AbortSignal.timeout(PATIENCE_MS) });
    const body = await response.text();
    if (!response.ok) return faulty(`${url} answers ${response.status}: is turno serve running behind it?`);
    return body.trim() === "ok" ? ok(`${url} answers`) : faulty(`${url} is answered by something other than Turno`);
  } catch (error) {
    return faulty(`${url} does not answer (${errorCode(error) ?? "timed out"}): is turno serve running behind it?`);
  }
}
