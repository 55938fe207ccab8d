import type { CallRow } from "../../insight/views/calls.ts";

export const callerOf = ({ from }: CallRow) => from ?? "Unknown number";

/** What came of a call: its outcome, or else why it ended. */
export function Ending({ call: { endedAt, outcome, reason } }: { call: CallRow }) {
  if (!endedAt) return <span class="badge warn">not ended</span>;
  return (
    <>
      {outcome && <span class="badge accent">{outcome}</span>}{" "}
      {reason && (!outcome || reason !== "completed") && <span class="badge">{reason}</span>}
    </>
  );
}
