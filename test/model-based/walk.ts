// The whole walk: search the model for paths, then replay each one. Only the replay counts towards coverage.
import { watch } from "./coverage.ts";
import { pathsThrough } from "./paths.ts";
import { replay } from "./replay.ts";

export async function walk(machine, agents) {
  const watched = watch(machine);
  const paths = pathsThrough(watched, agents);
  watched.takeReached();
  const replays = [];
  for (const path of paths) replays.push(await replay(watched.machine, path));
  const reached = watched.takeReached();
  return { paths, replays, missed: watched.goals.filter((goal) => !reached.has(goal)) };
}
