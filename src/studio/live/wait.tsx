import { useRef } from "preact/hooks";
import type { WaitView } from "../../insight/views/live.ts";
import { duration } from "../format.ts";

/** A wait can be over before it is read, so the last one stays until the next. */
export function Wait({ wait }: { wait: WaitView | null }) {
  const latest = useRef(wait);
  latest.current = wait ?? latest.current;
  const shown = latest.current;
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
