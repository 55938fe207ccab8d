import "./loading.css";

/** Stands in for an answer that has not come, or says why it will not. */
export function Loading({ problem }: { problem?: string | undefined }) {
  if (problem === undefined) {
    return (
      <p class="empty loading" role="status">
        Loading…
      </p>
    );
  }
  return (
    <div class="card empty">
      <p role="alert">{problem || "The server could not answer."}</p>
      <button type="button" onClick={() => location.reload()}>
        Reload
      </button>
    </div>
  );
}
