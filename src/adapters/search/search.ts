// The search port: each clause is matched by its meaning, and looked up in the agent's files.
import type { Agent } from "../../agent/definition.ts";
import type { Findings, Match } from "../../dialog/work.ts";
import type { Search } from "../../runtime/ports.ts";
import type { Shelf } from "../knowledge/reader.ts";

export type Matcher = (
  clause: string,
  language: string,
  signal: AbortSignal,
) => Promise<Pick<Match, "intents" | "flows">>;
export type Finder = (question: string, language: string, signal: AbortSignal) => Promise<Findings>;

export function searchOf(match?: Matcher, find?: Finder): Search {
  return async ({ queries, language }, signal) => {
    const matches: Match[] = [];
    for (const { clause, questions } of queries) {
      let findings: Findings | undefined;
      for (const question of find ? questions : []) {
        const found = findings?.answer ? undefined : await find?.(question, language, signal);
        if (found) findings = { ...found, passages: [...(findings?.passages ?? []), ...found.passages] };
      }
      matches.push({ clause, ...(await match?.(clause, language, signal)), ...(findings && { findings }) });
    }
    return matches;
  };
}

export const shelfOf = ({ folder, knowledge, script }: Agent): Shelf => ({
  folder,
  sources: knowledge,
  usual: script.languages[0],
});
