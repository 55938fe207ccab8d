import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { Ajv } from "ajv";
import { parse } from "yaml";
import type { Chart } from "../call/chart/format.ts";
import { type CallMachine, createCallMachine } from "../call/chart/machine.ts";
import { packageFile, VERSION } from "../package-file.ts";

export interface Engine {
  chart: Chart;
  machine: CallMachine;
  versions: { engine: string; chart: string };
}

const read = (path: string) => readFileSync(packageFile(path), "utf8");

export const shippedChart = (name: "call" | "assistant") => read(`machines/${name}.yaml`);

export function parseChart(source: string): Chart {
  const chart: unknown = parse(source);
  const ajv = new Ajv({ allErrors: true, validateSchema: false, code: { optimize: false } });
  if (!ajv.validate<Chart>(JSON.parse(read("schemas/machine.schema.json")), chart)) {
    throw new Error(`The chart is malformed: ${ajv.errorsText(ajv.errors, { dataVar: "chart" })}`);
  }
  return chart;
}

/** Reads and checks a call's chart, by default the one that ships. */
export function loadEngine(source = shippedChart("call")): Engine {
  const chart = parseChart(source);
  return {
    chart,
    machine: createCallMachine(chart),
    versions: {
      engine: VERSION,
      chart: createHash("sha256").update(JSON.stringify(chart)).digest("hex").slice(0, 12),
    },
  };
}
