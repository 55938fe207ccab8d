import { Command } from "commander";
import { DESCRIPTION, VERSION } from "../package-file.ts";
import { causeOf } from "../support/errors.ts";

/** By name, in the order that the help lists them. */
const COMMANDS: { readonly [name: string]: () => Promise<Command> } = {
  init: async () => (await import("./init.ts")).initCommand,
  serve: async () => (await import("./serve.ts")).serveCommand,
  login: async () => (await import("./login.ts")).loginCommand,
  check: async () => (await import("./check.ts")).checkCommand,
  chat: async () => (await import("./chat.ts")).chatCommand,
  call: async () => (await import("./call.ts")).callCommand,
  dial: async () => (await import("./dial.ts")).dialCommand,
  understand: async () => (await import("./understand.ts")).understandCommand,
  calls: async () => (await import("./calls.ts")).callsCommand,
  questions: async () => (await import("./questions.ts")).questionsCommand,
  inbox: async () => (await import("./inbox.ts")).inboxCommand,
  visits: async () => (await import("./visits.ts")).visitsCommand,
  resend: async () => (await import("./resend.ts")).resendCommand,
  forget: async () => (await import("./forget.ts")).forgetCommand,
  "move-store": async () => (await import("./move-store.ts")).moveStoreCommand,
  test: async () => (await import("./test.ts")).testCommand,
  verify: async () => (await import("./verify.ts")).verifyCommand,
  bench: async () => (await import("./bench.ts")).benchCommand,
  replay: async () => (await import("./replay.ts")).replayCommand,
  tune: async () => (await import("./tune.ts")).tuneCommand,
  machine: async () => (await import("./machine.ts")).machineCommand,
  assistant: async () => (await import("./assistant/index.ts")).assistantCommand,
  doctor: async () => (await import("./doctor.ts")).doctorCommand,
};

// A reader such as `head` may leave before a command has ended. `print` reports any other failure.
process.stdout.on("error", () => {});

const program = new Command("turno").description(DESCRIPTION).version(VERSION);
// A command starts sooner without the others' code. The help, and the hint for a mistyped name, need them all.
const all = Object.entries(COMMANDS);
const named = all.filter(([name]) => name === process.argv[2]);
for (const [, load] of named.length ? named : all) program.addCommand(await load());

await program.parseAsync().catch((error) => program.error(causeOf(error)));
