// One path, on the real runtime.
import { EXPECTATIONS } from "./expectations.ts";
import { HandCrankedCall } from "./hand-cranked-call.ts";
import { observe } from "./observer.ts";

/** Far less than the longest call, so that it is some nearer deadline that ends the call. */
const LEFT_ALONE = { type: "nothing answers any more", verb: "wait", ms: 120_000, isLast: true };

const nameOf = (line) => line?.body.active?.join(", ") ?? line?.body.type ?? "nothing";

/** The first event, state or command in which the runtime and the model differ. */
function divergence(real, modelled) {
  for (let index = 0; index < Math.max(real.length, modelled.length); index++) {
    const [was, due] = [nameOf(real[index]), nameOf(modelled[index])];
    if (was !== due) return [`the runtime journalled ${was}, where world.ts has ${due}`];
  }
  return [];
}

/** Stops at the first step that has `problems`. `checked` names the expectations that applied on the way. */
export async function replay(machine, { agent, steps }) {
  const call = await HandCrankedCall.dial(machine, agent);
  const { journal, errors } = call.ports;
  const checked = new Set();
  let now = observe(call, agent, []);
  for (const { move, state: world } of [...steps, { move: LEFT_ALONE }]) {
    const journalled = journal.length;
    await call.make(move);
    now = observe(call, agent, [...now.moves, move], now);
    const due = Object.entries(EXPECTATIONS).filter(([, { when }]) => when(now));
    for (const [name] of due) checked.add(name);
    const problems = [
      ...errors.map((error) => `the engine threw ${error?.stack}`),
      ...due.filter(([, { holds }]) => !holds(now)).map(([name]) => name),
      ...(world ? divergence(journal.slice(journalled), world.journal) : []),
    ];
    if (problems.length) return { checked, problems, now };
  }
  return { checked, problems: [], now };
}

export function describeFailure({ problems, now: { agent, moves, heard } }) {
  return [
    ...problems.map((problem) => `FAILED: ${problem}`),
    `The agent "${agent.name}" had said "${heard.join(" ")}", after these moves:`,
    ...moves.map(({ type }) => `  ${type}`),
  ].join("\n");
}
