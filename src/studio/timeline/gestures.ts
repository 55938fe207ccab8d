import type { Viewport } from "./viewport.ts";

/** A press that moves less than this is a tap. */
const SLOP = 5;
const WHEEL_LINE = 16;

interface Handlers {
  /** The pointer's place within the tracks. */
  xOf(event: MouseEvent): number;
  onTap(event: MouseEvent): void;
  /** Null when the pointer has left, or is dragging. */
  onHover(event: MouseEvent | null): void;
}

/** Drag or a sideways wheel pans, and pinch or ctrl+wheel zooms. A plain wheel is the page's. Gives the undo. */
export function watchGestures(surface: HTMLElement, viewport: Viewport, { xOf, onTap, onHover }: Handlers): () => void {
  const watching = new AbortController();
  const options = { signal: watching.signal, passive: false };
  const pointers = new Map<number, { x: number; y: number }>();
  let isDragging = false;

  function press(event: PointerEvent) {
    if (event.button !== 0) return;
    pointers.set(event.pointerId, { x: xOf(event), y: event.clientY });
    isDragging = pointers.size > 1;
  }

  function move(event: PointerEvent) {
    const before = pointers.get(event.pointerId);
    if (!before) return onHover(event);
    const now = { x: xOf(event), y: event.clientY };
    if (!isDragging && Math.abs(now.x - before.x) < SLOP) return;
    isDragging = true;
    surface.setPointerCapture(event.pointerId);
    onHover(null);
    pointers.set(event.pointerId, now);
    const other = [...pointers.values()].find((pointer) => pointer !== now);
    if (!other) return viewport.pan(before.x - now.x);
    const reach = ({ x, y }: typeof now) => Math.max(SLOP, Math.hypot(x - other.x, y - other.y));
    viewport.zoom(reach(now) / reach(before), viewport.msAt(other.x));
  }

  function turn(event: WheelEvent) {
    const unit = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : WHEEL_LINE;
    if (event.ctrlKey || event.metaKey)
      viewport.zoom(Math.exp((-event.deltaY * unit) / 250), viewport.msAt(xOf(event)));
    else if (Math.abs(event.deltaX) > Math.abs(event.deltaY)) viewport.pan(event.deltaX * unit);
    else if (event.shiftKey) viewport.pan(event.deltaY * unit);
    else return;
    event.preventDefault();
  }

  function leave(event: PointerEvent) {
    pointers.delete(event.pointerId);
    onHover(null);
  }

  surface.addEventListener("pointerdown", press, options);
  surface.addEventListener("pointermove", move, options);
  surface.addEventListener("pointerup", (event) => pointers.delete(event.pointerId), options);
  surface.addEventListener("pointerleave", leave, options);
  surface.addEventListener("click", (event) => isDragging || onTap(event), options);
  surface.addEventListener("wheel", turn, options);
  return () => watching.abort();
}
