import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";
import { expect, onTestFinished, test, vi } from "vitest";
import { openVoiceDetector } from "../../src/media/vad/silero.ts";
import { LocalModel } from "../../src/onnx/model.ts";
import { shareModels } from "../../src/onnx/sharing.ts";
import { logModelDeaths } from "../../src/onnx/supervisor.ts";
import { packageFile } from "../../src/package-file.ts";

const file = packageFile("test/onnx/sample-model.js");
const model = new LocalModel({ file });
const built = (name: string) => JSON.stringify(pathToFileURL(packageFile(`dist/onnx/${name}.js`)));
const ask = (job: string, input?: unknown, signal?: AbortSignal) => model.run(job, input as never, signal);

/** Another process, which runs the job that each line of its input names, and prints the result. */
function otherProcess(variables: object = {}) {
  const script = `import { createInterface } from "node:readline";
    import { LocalModel } from ${built("model")};
    import { shareModels } from ${built("sharing")};
    const model = new LocalModel({ file: ${JSON.stringify(file)} });
    for await (const job of createInterface(process.stdin)) {
      const output = job === "share" ? shareModels() : model.run(job);
      if (job === "block") await new LocalModel({ file: ${JSON.stringify(file)}, data: 1 }).run("pid");
      console.log(JSON.stringify(job === "block" || (await output)));
    }`;
  const child = spawn(process.execPath, ["--input-type=module", "-e", script], {
    env: { ...process.env, ...variables },
  });
  onTestFinished(() => void child.kill("SIGKILL"));
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  child.stderr.resume();
  return {
    child,
    // The model process holds its parent's stderr, so that closes only when both have gone.
    bothGone: once(child, "close"),
    async ask(job: string) {
      child.stdin.write(`${job}\n`);
      return JSON.parse((await lines.next()).value);
    },
  };
}

test("carries inputs of any size, and errors, to and from another process", async () => {
  const inputs = [3, 1_000_000, 0, 20_000].map((length) => Float32Array.from({ length }, (_, at) => at).subarray(1));
  const outputs = (await Promise.all(inputs.map((input) => ask("echo", input)))) as Float32Array[];
  const summary = (samples: Float32Array) => [samples.length, samples.every((sample, at) => sample === at + 1)];
  expect(outputs.map(summary)).toEqual(inputs.map(summary));
  await expect(ask("fail")).rejects.toThrow(new RangeError("no such voice"));
  expect(await ask("pid")).not.toBe(process.pid);
});

test("a long job holds up neither another model nor the voice detector, and stops when aborted", async () => {
  const stop = new AbortController();
  const blocked = ask("block", undefined, stop.signal);
  expect(await new LocalModel({ file, data: "other" }).run("data", undefined as never)).toBe("other");
  await openVoiceDetector();
  stop.abort(new Error("cut in"));
  await expect(blocked).rejects.toThrow("cut in");
  expect(await ask("echo", "next")).toBe("next");
});

test("a job that kills the model process fails, its death is logged, and the next job is served", async () => {
  const error = vi.fn();
  onTestFinished(logModelDeaths({ error }));
  await expect(ask("crash")).rejects.toThrow("The process that runs the local models stopped.");
  expect(await ask("echo", "alive")).toBe("alive");
  await vi.waitUntil(() => error.mock.calls.length, 30_000);
  expect(error).toHaveBeenCalledWith(
    { pid: expect.any(Number), how: expect.any(String) },
    "The model process has died",
  );
});

test("children share their parent's model process, privately, and its successor when it dies", async () => {
  const variables = await shareModels();
  expect(statSync(dirname(variables.TURNO_MODEL_SOCKET ?? "")).mode & 0o777).toBe(0o700);
  const children = [otherProcess(variables), otherProcess(variables)];
  const pids = async () => new Set(await Promise.all([...children.map((child) => child.ask("pid")), ask("pid")]));
  const before = await pids();
  expect(before.size).toBe(1);
  process.kill([...before][0], "SIGKILL");
  const after = await pids();
  expect(after.size).toBe(1);
  expect(after).not.toEqual(before);

  // A child's jobs end with it.
  await children[0]?.ask("block");
  children[0]?.child.kill("SIGKILL");
  expect(await children[1]?.ask("pid")).toBe([...after][0]);
});

test("the model process outlives Ctrl-C, but not its parent, even in the middle of a job", async () => {
  const parent = otherProcess();
  const pid = await parent.ask("pid");
  process.kill(pid, "SIGINT");
  process.kill(pid, "SIGTERM");
  expect(await parent.ask("pid")).toBe(pid);
  await parent.ask("block");
  parent.child.kill("SIGKILL");
  expect(await parent.bothGone).toEqual([null, "SIGKILL"]);
});

test("a program that has nothing left to do ends, and leaves nothing behind", async () => {
  const parent = otherProcess();
  const { TURNO_MODEL_SOCKET } = await parent.ask("share");
  expect(await otherProcess({ TURNO_MODEL_SOCKET }).ask("pid")).toBe(await parent.ask("pid"));
  parent.child.stdin.end();
  expect(await parent.bothGone).toEqual([0, null]);
  expect(existsSync(dirname(TURNO_MODEL_SOCKET))).toBe(false);
});
