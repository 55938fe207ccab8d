import { Command } from "commander";

export const checkCommand = new Command("check")
  .description("find the mistakes in agents' files")
  .argument("<dir...>", "an agent's folder")
  .action(async (folders: string[]) => {
    const { formatProblem, loadAgents } = await import("../agent/load.ts");
    const { agents, problems } = loadAgents(folders);
    for (const problem of problems) console.log(formatProblem(problem));
    if (!problems.length) console.log(`OK: ${agents.map(({ script }) => script.name).join(", ")}`);
    if (agents.length < folders.length) process.exitCode = 1;
  });
