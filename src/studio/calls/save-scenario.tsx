import { useState } from "preact/hooks";
import type { SavedScenario } from "../../insight/views/calls.ts";
import { request } from "../api.ts";

function download({ fileName, text }: SavedScenario): void {
  const href = URL.createObjectURL(new Blob([text], { type: "application/yaml" }));
  Object.assign(document.createElement("a"), { href, download: fileName }).click();
  // Some browsers read it only after the user has chosen a folder.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function SaveScenario({ path }: { path: string }) {
  const [{ isBusy, saved, problem }, setState] = useState<{ isBusy?: true; saved?: SavedScenario; problem?: string }>(
    {},
  );

  async function save() {
    if (isBusy) return;
    setState({ isBusy: true });
    try {
      const saved = await request<SavedScenario>(path, { method: "POST" });
      if (saved.savedAs === null) download(saved);
      setState({ saved });
    } catch (error) {
      setState({ problem: (error as Error).message });
    }
  }

  return (
    <>
      <button type="button" aria-busy={isBusy} onClick={save}>
        {isBusy ? "Saving…" : "Save as scenario"}
      </button>
      <div class="saved" role="status">
        {problem !== undefined && <p class="problem">{problem}</p>}
        {saved && (
          <div class="notice">
            {saved.savedAs ? "Saved in the agent's folder as " : "Downloaded as "}
            <code>{saved.savedAs ?? saved.fileName}</code>. Run it with <code>turno test</code>.
            {saved.shortfalls.length > 0 && (
              <>
                {" "}
                It does not play out as the call did:
                <ul>
                  {saved.shortfalls.map((shortfall) => (
                    <li key={shortfall}>{shortfall}</li>
                  ))}
                </ul>
              </>
            )}
          </div>
        )}
      </div>
    </>
  );
}
