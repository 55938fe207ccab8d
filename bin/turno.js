#!/usr/bin/env node
// A hotkey cannot wait for the engine to load.
if (process.argv.slice(2).join(" ") === "assistant trigger") {
  const { trigger } = await import("../dist/cli/assistant/trigger.js");
  await trigger();
} else {
  await import("../dist/cli/main.js");
}
