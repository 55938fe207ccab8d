import { buildSync } from "esbuild";
import { packageFile } from "../../dist/package-file.js";

// The stand-in is TypeScript, which Node 20 cannot load.
const entryPoints = [packageFile("test/stand-ins/pulse.ts")];
const [bundle] = buildSync({ entryPoints, bundle: true, platform: "node", format: "esm", write: false }).outputFiles;
export const { startPulse } = await import(`data:text/javascript,${encodeURIComponent(bundle.text)}`);
