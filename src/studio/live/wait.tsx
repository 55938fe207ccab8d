import type { LiveView } from "../../insight/views/live.ts";
import { duration } from "../format.ts";

export function Wait({ wait, lastWait }: Pick<LiveView, "wait" | "lastWait">) {
  const shown = wait ?? lastWait;
  return (
    <section class={`card stack wait ${wait ? "waiting" : ""}`} aria-label="Wait">
      <div class="toolbar">
        <h3>{wait ? "Means to wait" : shown ? "Last meant to wait" : "Not waiting yet"}</h3>
        {shown && <strong>{duration(shown.ms)}</strong>}
      </div>
      {shown && (
        <p class="quiet">
          {shown.why} <code>{shown.setting}</code>
          {shown.extraMs > 0 && `, plus ${duration(shown.extraMs)} for a caller who was cut off`}
        </p>
      )}
    </section>
  );
}
