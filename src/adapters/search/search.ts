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
  /** Tries each wording until one is answered. */
  async function lookUp(questions: readonly string[], language: string, signal: AbortSignal) {
    let findings: Findings | undefined;
    for (const question of questions) {
      const found = findings?.answer ? undefined : await find?.(question, language, signal);
      if (found) findings = { ...found, passages: [...(findings?.passages ?? []), ...found.passages] };
    }
    return findings;
  }

  // All at once, so that one clause is embedded while another is classified.
  return ({ queries, language }, signal) =>
    Promise.all(
      queries.map(async ({ clause, questions }): Promise<Match> => {
        const matched = await match?.(clause, language, signal);
        const findings = await lookUp(questions, language, signal);
        return { clause, ...matched, ...(findings && { findings }) };
      }),
    );
}

export const shelfOf = ({ folder, knowledge, script }: Agent): Shelf => ({
  folder,
  sources: knowledge,
  usual: script.languages[0],
});
