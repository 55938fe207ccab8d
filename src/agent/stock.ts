// The flows and phrases that ship with Turno. Tests check them, so loading an agent only parses them.
import { readdirSync, readFileSync } from "node:fs";
import { basename } from "node:path";
import { packageFile } from "../package-file.ts";
import { Findings, formatProblem } from "./problem.ts";
import type { Written } from "./written.ts";
import { parseYaml } from "./yaml-syntax.ts";

export interface Stock {
  flows: ReadonlyMap<string, Written>;
  phrases: Written;
}

let stock: Stock | undefined;

export function readStock(): Stock {
  if (stock) return stock;
  const files = readdirSync(packageFile("flows/stock")).filter(
    (file) => file.endsWith(".yaml") && file !== "phrases.yaml",
  );
  stock = { flows: new Map(files.map((file) => [basename(file, ".yaml"), read(file)])), phrases: read("phrases.yaml") };
  return stock;
}

function read(name: string): Written {
  const file = packageFile(`flows/stock/${name}`);
  const { result, problems } = Findings.gather(file, (findings) =>
    parseYaml(file, readFileSync(file, "utf8"), findings),
  );
  if (!result) throw new Error(`Turno's installation is damaged: ${problems.map(formatProblem).join("; ")}`);
  return result;
}
