import { readFileSync, statSync } from "node:fs";
import { readYamlLimits, variableOf } from "./yaml-limits.ts";

const CAUSES: { readonly [code: string]: string } = {
  ENOENT: "there is no such file",
  ENOTDIR: "there is no such file",
  EACCES: "permission denied",
  ERR_ENCODING_INVALID_ENCODED_DATA: "it is not UTF-8 text; save it as UTF-8",
};

/** A UTF-8 file's text with plain line ends, or why it cannot be read. */
export function readTextFile(
  path: string,
  { bytes } = readYamlLimits(process.env),
): { text: string } | { cause: string } {
  try {
    const stats = statSync(path);
    if (!stats.isFile()) return { cause: "it is not a file" };
    if (stats.size > bytes) return { cause: `it is larger than the limit of ${bytes} bytes (${variableOf("bytes")})` };
    return { text: new TextDecoder("utf-8", { fatal: true }).decode(readFileSync(path)).replace(/\r\n?/g, "\n") };
  } catch (error) {
    const { code = "unknown error" } = error as NodeJS.ErrnoException;
    return { cause: CAUSES[code] ?? code };
  }
}
