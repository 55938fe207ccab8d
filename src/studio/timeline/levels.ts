// How loud each side was, for the waveforms and the overview.
import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { PEAK_MS, type Span, type Timeline } from "../../insight/views/timeline.ts";
import { send } from "../api.ts";

/** One side's peaks, one for each `PEAK_MS`, from 0 to 255. */
export type Levels = Uint8Array;

export interface Sides {
  caller: Levels;
  agent: Levels;
}

const BLOCK_LEVEL = 128;

function blocks(spans: Span[], durationMs: number): Levels {
  const levels = new Uint8Array(Math.ceil(durationMs / PEAK_MS));
  for (const { fromMs, toMs } of spans) levels.fill(BLOCK_LEVEL, Math.max(0, fromMs) / PEAK_MS, toMs / PEAK_MS);
  return levels;
}

function channel(peaks: Uint8Array, offset: number): Levels {
  const levels = new Uint8Array(peaks.length >> 1);
  for (let index = 0; index < levels.length; index++) levels[index] = peaks[index * 2 + offset] ?? 0;
  return levels;
}

/** Blocks where each side had sound, until a recording's peaks arrive, or if they never do. */
export function useSides(timeline: Timeline, peaksPath: string | null): Sides {
  const [peaks, setPeaks] = useState<Uint8Array>();
  // Asked for before the first paint, so that the server works while the browser does.
  useLayoutEffect(() => {
    if (!peaksPath) return;
    const wanted = new AbortController();
    send(peaksPath, { signal: wanted.signal })
      .then(async (response) => setPeaks(new Uint8Array(await response.arrayBuffer())))
      .catch(() => {});
    return () => wanted.abort();
  }, [peaksPath]);
  return useMemo(() => {
    if (peaks) return { caller: channel(peaks, 0), agent: channel(peaks, 1) };
    const sounded = timeline.sentences.flatMap((sentence) => sentence.sounded ?? []);
    return { caller: blocks(timeline.sounds, timeline.durationMs), agent: blocks(sounded, timeline.durationMs) };
  }, [timeline, peaks]);
}

/** The loudest peak in a stretch, from 0 to 1. */
export function loudest(levels: Levels, fromMs: number, toMs: number): number {
  const first = Math.floor(fromMs / PEAK_MS);
  const end = Math.max(first + 1, Math.floor(toMs / PEAK_MS));
  let peak = 0;
  for (let index = first; index < end; index++) peak = Math.max(peak, levels[index] ?? 0);
  return peak / 255;
}
