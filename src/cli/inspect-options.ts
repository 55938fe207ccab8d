// The inspector's flags on `turno serve`.
import { InvalidArgumentError, Option } from "commander";
import type { InspectOptions } from "../runtime/inspection.ts";

export interface InspectFlags {
  inspect?: true;
  inspectWords?: true;
  inspectPort?: number;
}

function portOf(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 65_535) return Number(text);
  throw new InvalidArgumentError("It must be a whole number from 0 to 65535.");
}

export const INSPECT_OPTIONS = [
  new Option("--inspect", "stream live calls to Stately's inspector, on this machine only"),
  new Option("--inspect-words", "inspect, and include callers' words and numbers").implies({ inspect: true }),
  new Option("--inspect-port <port>", "inspect on this port, not on any free one")
    .argParser(portOf)
    .implies({ inspect: true }),
];

export function inspectOptionsOf({ inspect, inspectWords, inspectPort }: InspectFlags): InspectOptions | undefined {
  return inspect && { words: inspectWords, port: inspectPort };
}
