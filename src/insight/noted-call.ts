// A call that has ended, as the figures over many calls need it.
import type { Script } from "../dialog/script.ts";
import type { Note, NoteOf } from "../runtime/notes.ts";

export interface NotedCall {
  line: string;
  reason: string;
  outcome: string | null;
  /** The one that the call ran with. Calls of one version share the object. */
  script: Script;
  notes: readonly Note[];
}

export function notesOf<Type extends Note["type"]>(notes: readonly Note[], type: Type) {
  return notes.filter((note): note is Note & NoteOf<Type> => note.type === type);
}

/** The question that was open when the caller hung up, if they had got nothing out of the call. */
export function hangUpOf({ reason, outcome, notes }: NotedCall): string | null {
  if (reason !== "caller-hung-up" || outcome !== null) return null;
  return notesOf(notes, "flow.settled").findLast(({ question }) => question)?.question ?? null;
}
