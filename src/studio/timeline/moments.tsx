// A barge-in's three moments: as a list, and as pins on the timeline.
import type { BargeIn } from "../../insight/views/timeline.ts";
import { clock, duration } from "../format.ts";
import { momentsOf } from "./marks.ts";
import type { Viewport } from "./viewport.ts";

const PIN_WIDTH = 20;
const LABEL_WIDTH = 190;

export function MomentList({ bargeIn }: { bargeIn: BargeIn }) {
  return (
    <ol class="moments">
      {momentsOf(bargeIn).map(({ name, atMs, gapMs }, index) => (
        <li key={name}>
          <i class="pin" aria-hidden="true">
            {index + 1}
          </i>
          <span>{name}</span> {gapMs === null ? <span>at {clock(atMs, 1)}</span> : <b>+{duration(gapMs)}</b>}
        </li>
      ))}
      {bargeIn.replyBeganMs === null && <li>The call ended before a new reply.</li>}
    </ol>
  );
}

/** The first is labelled to its left, since the second is never far behind. `room` is what is free on either side. */
export function MomentPins({ bargeIn, viewport, room }: { bargeIn: BargeIn; viewport: Viewport; room: number }) {
  const moments = momentsOf(bargeIn);
  return moments.map(({ name, atMs, gapMs }, index) => {
    const next = moments[index + 1];
    const free = index > 0 && next ? viewport.pixels(next.atMs - atMs) : room;
    if (free < PIN_WIDTH) return null;
    const gap = gapMs !== null && free > LABEL_WIDTH / 2.4 && <b>+{duration(gapMs)}</b>;
    return (
      <span
        key={name}
        class={index ? "moment" : "moment first"}
        style={{ left: `${viewport.pixels(atMs - bargeIn.callerBeganMs)}px` }}
      >
        <i class="pin">{index + 1}</i>
        {free > (index ? LABEL_WIDTH : LABEL_WIDTH / 1.8) && name} {gap}
      </span>
    );
  });
}
