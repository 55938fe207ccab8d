import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Span } from "../../insight/views/timeline.ts";
import { type Levels, loudest } from "./levels.ts";

interface CanvasProps {
  width: number;
  height: number;
  /** It draws in CSS pixels, and in the element's `color`. */
  draw(context: CanvasRenderingContext2D): void;
}

export function Canvas({ width, height, draw }: CanvasProps) {
  const canvas = useRef<HTMLCanvasElement>(null);
  // Asking for it in every frame would have the styles worked out again for each lane.
  const [colour, setColour] = useState("transparent");
  const readColour = () => setColour(canvas.current ? getComputedStyle(canvas.current).color : colour);
  useLayoutEffect(readColour, []);
  useLayoutEffect(() => {
    const context = canvas.current?.getContext("2d");
    if (!context) return;
    context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    context.clearRect(0, 0, width + 1, height + 1);
    context.fillStyle = colour;
    draw(context);
  });
  return (
    <canvas
      ref={canvas}
      width={Math.round(width * devicePixelRatio)}
      height={Math.round(height * devicePixelRatio)}
      style={{ height: `${height}px` }}
      onTransitionEnd={readColour}
    />
  );
}

const BAR_PITCH = 2;

export function Waveform({
  levels,
  span,
  width,
  height,
}: {
  levels: Levels;
  span: Span;
  width: number;
  height: number;
}) {
  function draw(context: CanvasRenderingContext2D) {
    const barMs = ((span.toMs - span.fromMs) / width) * BAR_PITCH;
    // Bars are tied to the call's clock and not to the screen, or they would shimmer in a pan.
    for (let bar = Math.floor(span.fromMs / barMs); bar * barMs < span.toMs; bar++) {
      const level = loudest(levels, bar * barMs, (bar + 1) * barMs);
      const tall = Math.max(1, level * height);
      context.globalAlpha = level ? 1 : 0.3;
      context.fillRect(Math.round((bar - span.fromMs / barMs) * BAR_PITCH), (height - tall) / 2, 1.5, tall);
    }
  }
  return width ? <Canvas width={width} height={height} draw={draw} /> : null;
}
