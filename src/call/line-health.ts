// Collisions and misunderstandings add troubles, and clean turns take them away.
import type { LineHealth } from "../dialog/state.ts";
import type { Call } from "./context.ts";

function withTroubles(call: Call, troubles: number): Call {
  return { ...call, line: { ...call.line, troubles: Math.max(0, troubles) } };
}

/** Keys pressed over a prompt are no collision. */
export function countCollision(call: Call): Call {
  if (call.entry || call.turn.collided) return call;
  return { ...withTroubles(call, call.line.troubles + 1), turn: { ...call.turn, collided: true } };
}

/** Echo counts once for each reply, so a loudspeaker alone does not degrade a call that is going well. */
export function countEcho(call: Call): Call {
  if (call.line.echoedInTurn === call.turn.id) return call;
  return withTroubles({ ...call, line: { ...call.line, echoedInTurn: call.turn.id } }, call.line.troubles + 1);
}

export function tallyTurn(call: Call): Call {
  const { turn, line, dialog, settings } = call;
  // That turn's reply was the offer of a way out. A caller who stays gets a fresh allowance.
  if (turn.line === "hopeless") return withTroubles(call, settings.degradedAt);
  if (dialog.lastTurn === "misunderstood") return withTroubles(call, line.troubles + 1);
  return turn.collided || !turn.words ? call : withTroubles(call, line.troubles - 1);
}

export const treatLineAs =
  (health: LineHealth) =>
  (call: Call): Call => ({ ...call, line: { ...call.line, health } });
