// A model that answers from the scenario's `model` steps. It is asked as soon as the caller pauses, which is before
// those steps are reached, so each caller's turn releases the replies that are written under it.
import type { ModelPart } from "../services.ts";
import type { Step } from "./scenario.ts";

type ModelStep = Step & { kind: "model" };

export class ScriptedModel {
  /** Released, and not yet asked for. */
  waiting: ModelStep[] = [];
  /** For each request so far, whether it had a reply. */
  readonly wasAnswered: boolean[] = [];

  /** Takes the steps that follow a turn. A turn with no replies, such as a "hello?", leaves the earlier ones waiting. */
  release(following: readonly Step[]): void {
    const end = following.findIndex(({ kind }) => kind === "caller" || kind === "presses");
    const replies = following.slice(0, end < 0 ? undefined : end).filter((step) => step.kind === "model");
    if (replies.length) this.waiting = replies;
  }

  answer(): { parts: ModelPart[] } {
    const reply = this.waiting.shift()?.reply;
    this.wasAnswered.push(reply !== undefined);
    // The request may be for half a sentence, and then the caller's next words abort it.
    if (!reply) return { parts: [Infinity] };
    const { takesMs, says, calls, fails } = reply;
    return {
      parts: [
        takesMs,
        ...(says ? [says] : []),
        ...calls.map((call) => ({ tool: call.tool, args: call.with })),
        ...(fails ? [new Error("the scenario's model fails")] : []),
      ],
    };
  }
}
