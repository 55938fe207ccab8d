// How calls ended. An outcome keeps its colour all over the page.
import type { Figures } from "../../insight/views/tuning.ts";
import { percent } from "./scale.ts";
import "./outcomes.css";

/** The commonest outcomes take these, and the rest share a grey. */
const COLOURS = 5;

interface OutcomeProps {
  figures: Figures;
  /** The names of the outcomes, in the order of their colours. */
  ranked: string[];
}

function lookOf(name: string, ranked: string[]): string {
  const rank = ranked.indexOf(name);
  return rank >= 0 && rank < COLOURS ? `outcome outcome-${rank}` : "outcome";
}

export function OutcomeBar({ figures: { outcomes }, ranked }: OutcomeProps) {
  return (
    <span class="outcome-bar">
      {outcomes.map(({ name, calls }) => (
        <i key={name} class={lookOf(name, ranked)} style={{ flexGrow: calls }} title={`${name}: ${calls}`} />
      ))}
    </span>
  );
}

export function OutcomeKey({ figures, ranked }: OutcomeProps) {
  return (
    <ul class="outcome-key" aria-label="Outcomes">
      {figures.outcomes.map(({ name, calls }) => (
        <li key={name} class={lookOf(name, ranked)}>
          {name} <b>{calls.toLocaleString()}</b> · {percent(calls / figures.calls)}
        </li>
      ))}
    </ul>
  );
}

/** Names the commonest. A screen reader gets them all. */
export function OutcomeSummary({ figures: { outcomes, calls } }: Pick<OutcomeProps, "figures">) {
  return outcomes.map((outcome, rank) => (
    <span key={outcome.name} class={rank ? "unseen" : "quiet"}>
      {outcome.name} <b>{percent(outcome.calls / calls)}</b>{" "}
    </span>
  ));
}
