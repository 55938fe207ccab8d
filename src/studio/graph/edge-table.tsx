import type { Graph } from "../../insight/views/graph.ts";
import "./graph.css";

/** A graph's lines in words, for whoever cannot see them or point at them. */
export function EdgeTable({ graph: { nodes, edges }, title }: { graph: Graph; title: string }) {
  const labels = new Map(nodes.map(({ id, label, detail, kind }) => [id, kind === "choice" ? `if ${detail}` : label]));
  const isCounted = edges.some(({ calls }) => calls !== undefined);
  return (
    <details class="edge-table">
      <summary>{title}</summary>
      <table>
        <thead>
          <tr>
            <th>From</th>
            <th>To</th>
            <th>When</th>
            {isCounted && <th>Calls</th>}
          </tr>
        </thead>
        <tbody>
          {edges.map(({ from, to, labels: conditions, calls }) => (
            <tr key={`${from} ${to}`}>
              <td>{labels.get(from)}</td>
              <td>{labels.get(to)}</td>
              <td>{conditions.join("\n")}</td>
              {isCounted && <td>{calls?.toLocaleString()}</td>}
            </tr>
          ))}
        </tbody>
      </table>
    </details>
  );
}
