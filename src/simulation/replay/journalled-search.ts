import type { Search } from "../../runtime/ports.ts";
import type { JournalEntry } from "../../runtime/records.ts";

/** Matches each clause as the call's own search did, so it needs no embedding model and no files. */
export function journalledSearch(journal: readonly JournalEntry[]): Search {
  const matches = journal.flatMap(({ body }) => (body.type === "search.done" ? body.matches : []));
  return async ({ queries }) =>
    queries.flatMap(({ clause }) => {
      // Turno 0.1 looked a turn up whole.
      const match =
        matches.findLast((each) => each.clause === clause) ?? matches.findLast((each) => each.clause.includes(clause));
      return match ? { ...match, clause } : [];
    });
}
