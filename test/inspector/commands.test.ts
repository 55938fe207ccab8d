import { expect, test, vi } from "vitest";
import { type AnyStateNode, createMachine } from "xstate";
import { machineCommand } from "../../src/cli/machine.ts";
import { GREETING, setUpShop } from "../end-to-end/tone-shop.ts";
import { engine, receive, until, untilStatus } from "./fixtures.ts";

const { twilio, turno, shop } = await setUpShop();

async function printedBy(flag: string): Promise<string> {
  const log = vi.spyOn(console, "log").mockReturnValue();
  await machineCommand.parseAsync([flag], { from: "user" });
  const printed = log.mock.calls.join();
  log.mockRestore();
  return printed;
}

/** Each state, with its transitions as XState has resolved them. */
function statesOf({ id, type, config, entry, exit, transitions, always = [], states }: AnyStateNode): object[] {
  const edges = [...transitions.values(), always].flat().map(({ eventType, guard, actions, reenter, target }) => {
    return { eventType, guard, actions, reenter, targets: target?.map((state) => state.id) };
  });
  const named = [entry, exit].map((actions) => actions.filter((action) => typeof action === "string"));
  return [{ id, type, initial: config.initial, named, edges }, ...Object.values(states).flatMap(statesOf)];
}

test("`machine --json` gives XState the states and transitions that calls run on", async () => {
  const states = statesOf(createMachine(JSON.parse(await printedBy("--json"))).root);
  expect(states).toEqual(statesOf(engine.machine.root));
  expect(states).toContainEqual(expect.objectContaining({ id: "endpointing" }));
});

test("`machine --code` wraps it as Stately's editor asks", async () => {
  const code = await printedBy("--code");
  expect(JSON.parse(/createMachine\((.*)\);$/s.exec(code)?.[1] ?? "")).toEqual(engine.chart);
});

test("`serve --inspect` streams a phone call, logs no token, and stops with a viewer connected", async () => {
  const server = await turno.serve([shop, "--inspect"], { TURNO_DRAIN_MS: "0" });
  const link = await until(() => new URL(/Inspect its calls: (\S+)\n/.exec(server.stdout)?.[1] ?? ""));
  const messages = receive(link.href);
  const call = await twilio.dial(server.url);
  await untilStatus(messages, "active");
  call.hangUp();
  await untilStatus(messages, "done");
  expect(messages[0]).toMatchObject({ type: "@xstate.actor", name: expect.stringMatching(/^Shop/) });
  for (const hidden of [GREETING, call.form.From]) expect(JSON.stringify(messages)).not.toContain(hidden);

  server.child.kill("SIGTERM");
  expect(await server.exited).toBe(0);
  expect(server.stderr).not.toContain(link.hash.replace("#token=", ""));
});
