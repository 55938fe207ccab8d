import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

// `*.real.test.ts` files need a browser, a server or a downloaded model; the rest need Node alone.
const real = "test/**/*.real.test.ts";
// These leave nothing behind, so they can share the engine instead of each loading it.
const pure = "test/{audio,call,dialog,insight,knowledge,language,model-based,runtime}/**/*.test.ts";
const quick = { env: { TURNO_EMBEDDINGS: "off" }, testTimeout: 60_000, hookTimeout: 60_000 };

export default defineConfig({
  test: {
    // Many tests spend most of their time waiting for audio to play.
    maxWorkers: Math.min(availableParallelism() + 1, 8),
    projects: [
      { test: { ...quick, name: "pure", include: [pure], exclude: [real], isolate: false } },
      { test: { ...quick, name: "quick", include: ["test/**/*.test.ts"], exclude: [real, pure] } },
      { test: { name: "real", include: [real], maxWorkers: 2, testTimeout: 300_000, hookTimeout: 600_000 } },
    ],
  },
});
