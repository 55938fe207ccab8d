import type { Span } from "../../insight/views/timeline.ts";
import { Changing } from "./changes.ts";

const CLOSEST_MS = 500;
/** At this scale, words fit into the time that they took to say. */
const READABLE_MS_PER_PIXEL = 20;
const ZOOM_STEP = 1.6;

export const clamp = (value: number, least: number, most: number) => Math.max(least, Math.min(most, value));

/** The part of a call that is in view, and its width in pixels. */
export class Viewport extends Changing {
  readonly durationMs: number;
  fromMs = 0;
  spanMs: number;
  width = 0;

  constructor(durationMs: number) {
    super();
    this.durationMs = Math.max(durationMs, CLOSEST_MS);
    this.spanMs = this.durationMs;
  }

  get toMs(): number {
    return this.fromMs + this.spanMs;
  }

  xOf = (ms: number) => this.pixels(ms - this.fromMs);
  msAt = (x: number) => this.fromMs + (x / this.width) * this.spanMs;
  pixels = (ms: number) => (ms / this.spanMs) * this.width;
  shows = ({ fromMs, toMs }: Span) => toMs >= this.fromMs && fromMs <= this.toMs;
  holds = (ms: number) => ms >= this.fromMs && ms <= this.toMs;
  zoomIn = (aboutMs: number) => this.zoom(ZOOM_STEP, aboutMs);
  zoomOut = (aboutMs: number) => this.zoom(1 / ZOOM_STEP, aboutMs);
  fit = () => this.#set(0, this.durationMs);

  resize(width: number): void {
    const spanMs = this.width ? this.spanMs : width * READABLE_MS_PER_PIXEL;
    this.width = width;
    this.#set(this.fromMs, spanMs);
  }

  pan(pixels: number): void {
    this.#set(this.msAt(pixels), this.spanMs);
  }

  /** `aboutMs` keeps its place on the screen. If it is out of view, the middle does. */
  zoom(factor: number, aboutMs: number): void {
    const share = this.holds(aboutMs) ? (aboutMs - this.fromMs) / this.spanMs : 0.5;
    const spanMs = clamp(this.spanMs / factor, CLOSEST_MS, this.durationMs);
    this.#set(this.fromMs + share * (this.spanMs - spanMs), spanMs);
  }

  /** Puts a moment at a share of the width. */
  place(ms: number, share: number): void {
    this.#set(ms - share * this.spanMs, this.spanMs);
  }

  reveal(ms: number): void {
    if (!this.holds(ms)) this.place(ms, 0.3);
  }

  frame({ fromMs, toMs }: Span): void {
    const marginMs = (toMs - fromMs) * 0.15;
    this.#set(fromMs - marginMs, toMs - fromMs + 2 * marginMs);
  }

  #set(fromMs: number, spanMs: number): void {
    this.spanMs = clamp(spanMs, CLOSEST_MS, this.durationMs);
    this.fromMs = clamp(fromMs, 0, this.durationMs - this.spanMs);
    this.changed();
  }
}
