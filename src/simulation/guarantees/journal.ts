// G9: the journal is whole, names its versions, and folds to the same states and commands.
import type { Divergence } from "../fold.ts";
import type { Checker } from "./evidence.ts";

export const journalsEverything: Checker = function* ({
  header,
  journal,
  toolCalls,
  modelRequests,
  transcriptions,
  searches,
  endMs,
}) {
  const { engine, chart, agent } = header?.versions ?? {};
  if (!engine || !chart || !agent) yield [0, "the call's record does not name the engine, chart and agent versions"];
  const disorder = journal.find(({ index, atMs }, place) => index !== place || atMs < (journal[place - 1]?.atMs ?? 0));
  if (disorder) yield [disorder.atMs, `journal entry ${disorder.index} is out of order`];
  const made = {
    "tool.request": toolCalls,
    "model.request": modelRequests,
    "transcript.request": transcriptions,
    "search.request": searches,
  };
  for (const [type, requests] of Object.entries(made)) {
    const count = journal.filter(({ body }) => body.type === type).length;
    if (count !== requests.length)
      yield [endMs, `the journal has ${count} of ${type}, but ${requests.length} were made`];
  }
};

export function describeDivergence({ index, recorded, folded, error }: Divergence): string {
  if (error) return `folding journal entry ${index} throws: ${error}`;
  const [has, gives] = [recorded, folded].map((line) => (line ? JSON.stringify(line.body) : "nothing"));
  return `journal entry ${index} is ${has}, but folding the journal gives ${gives}`;
}
