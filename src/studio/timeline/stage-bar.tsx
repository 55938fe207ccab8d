import { type Reply, STAGES } from "../../insight/views/timeline.ts";
import { duration } from "../format.ts";

const stagesOf = (reply: Reply) => STAGES.filter((stage) => reply.stages[stage] >= 0.5);

/** Where a turn's time went. `share` is how much of its parent's width it takes. */
export function StageBar({ reply, share = 1 }: { reply: Reply; share?: number }) {
  return (
    <span class="stage-bar" style={{ width: `${Math.min(1, share) * 100}%` }}>
      {stagesOf(reply).map((stage) => (
        <i key={stage} class={`stage-${stage}`} style={{ flexGrow: reply.stages[stage] }} />
      ))}
    </span>
  );
}

export function StageFigures({ reply }: { reply: Reply }) {
  return (
    <ul class="swatches">
      {stagesOf(reply).map((stage) => (
        <li key={stage} class={`stage-${stage}`}>
          {stage} <b>{duration(reply.stages[stage])}</b>
        </li>
      ))}
      {reply.fillerMs !== null && <li class="plain">a filler began after {duration(reply.fillerMs - reply.fromMs)}</li>}
    </ul>
  );
}
