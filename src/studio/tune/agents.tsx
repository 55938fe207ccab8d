import { useEffect, useState } from "preact/hooks";
import type { AgentView } from "../../insight/views/session.ts";
import type { Figures, Tuning } from "../../insight/views/tuning.ts";
import { address, request } from "../api.ts";
import { linkTo } from "../route.ts";
import { FigureRows } from "./figure-rows.tsx";

const troubleOf = ({ cutOffs, reasks, hangUps, calls }: Figures) => (cutOffs + reasks + hangUps) / Math.max(1, calls);

/** `known` has been fetched already. */
export function AgentComparison({ agents, known }: { agents: AgentView[]; known: Tuning }) {
  const [tunings, setTunings] = useState([known]);
  const [problem, setProblem] = useState<string>();
  useEffect(() => {
    const wanted = new AbortController();
    // One at a time, since each is work for a server that is also taking calls.
    async function fetchOthers() {
      for (const agent of new Set(agents.map(({ name }) => name))) {
        if (agent === known.agent) continue;
        const tuning = await request<Tuning>(address("api/tuning", { agent }), { signal: wanted.signal });
        setTunings((earlier) => [...earlier, tuning]);
      }
    }
    setTunings([known]);
    fetchOthers().catch((error: Error) => wanted.signal.aborted || setProblem(error.message));
    return () => wanted.abort();
  }, [agents, known]);
  const rows = tunings
    .toSorted((one, other) => troubleOf(other.total) - troubleOf(one.total))
    .map(({ agent, total }) => ({
      key: agent,
      figures: total,
      label: <a href={linkTo("tune", undefined, { agent })}>{agent}</a>,
    }));
  return (
    <>
      <FigureRows title="Agents, worst first" rows={rows} />
      {problem !== undefined && (
        <p class="problem" role="alert">
          {problem}
        </p>
      )}
    </>
  );
}
