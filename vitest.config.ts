import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

// `*.real.test.ts` files need a browser or a downloaded model; the rest need Node alone.
const real = "test/**/*.real.test.ts";

export default defineConfig({
  test: {
    // Many tests spend most of their time waiting for audio to play.
    maxWorkers: Math.min(availableParallelism() + 1, 8),
    projects: [
      {
        test: {
          name: "quick",
          include: ["test/**/*.test.ts"],
          exclude: [real],
          env: { TURNO_EMBEDDINGS: "off" },
          testTimeout: 60_000,
          hookTimeout: 60_000,
        },
      },
      { test: { name: "real", include: [real], maxWorkers: 2, testTimeout: 300_000, hookTimeout: 600_000 } },
    ],
  },
});
