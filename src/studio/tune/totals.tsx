import type { Figures } from "../../insight/views/tuning.ts";
import { counted, duration } from "../format.ts";
import { percent } from "./scale.ts";
import { shareOf, TROUBLES } from "./troubles.ts";

export const replyTime = (ms: number | null) => (ms === null ? "–" : duration(ms));

export function Totals({ figures }: { figures: Figures }) {
  const tiles = [
    ["Reply time, p50", replyTime(figures.replyP50Ms), `over ${counted(figures.turns, "turn")}`],
    ["Reply time, p95", replyTime(figures.replyP95Ms), `in ${counted(figures.calls, "call")}`],
    ...TROUBLES.map((trouble) => [
      trouble.name,
      figures[trouble.key].toLocaleString(),
      `${percent(shareOf(figures, trouble))} of ${trouble.among}`,
    ]),
  ];
  return (
    <section class="card totals" aria-label="Totals">
      <dl>
        {tiles.map(([name, figure, note]) => (
          <div key={name}>
            <dt class="quiet">{name}</dt>
            <dd class="figure">{figure}</dd>
            <dd class="quiet">{note}</dd>
          </div>
        ))}
      </dl>
      <ul aria-label="Outcomes">
        {figures.outcomes.map(({ name, calls }) => (
          <li key={name}>
            <span>{name}</span> <b>{calls.toLocaleString()}</b>
            <span class="meter">
              <i style={{ width: `${(calls / figures.calls) * 100}%` }} />
            </span>
          </li>
        ))}
      </ul>
    </section>
  );
}
