// Keeps a call's `private` answers out of all that it leaves behind.
import type { Call } from "../call/context.ts";
import { localeOf, standingDialog } from "../call/reply.ts";
import { standInWords, withoutHalfSecret, withoutSecrets } from "../dialog/secrets.ts";
import type { Secret } from "../dialog/state.ts";
import type { ToolResult } from "../dialog/work.ts";
import type { CallRecords, JournalEntry, JournalLine } from "./records.ts";

export type Discretion = ReturnType<typeof discretionOf>;

/** `current` gives the call as it stands: before an event that is being journalled, and after a command. */
export function discretionOf(current: () => Call) {
  /** Those of dropped drafts too. */
  const secrets = new Set<Secret>();
  /** Set if the latest event met a private question. */
  let standIn: ((text: string, keyed: boolean) => string) | undefined;

  function hidden<T>(json: T): T {
    for (const secret of current().dialog.secrets) secrets.add(secret);
    return secrets.size ? withoutSecrets(json, [...secrets]) : json;
  }

  const hiddenResult = (result: ToolResult): ToolResult =>
    result.status === "done"
      ? { ...result, value: hidden(result.value) }
      : { ...result, error: { ...result.error, message: hidden(result.error.message) } };

  function noteQuestion(call: Call): void {
    const { move } = standingDialog(call);
    standIn =
      move.type === "listen" && move.isPrivate
        ? (text, keyed) => standInWords(text, keyed, move.expectation, localeOf(call, text))
        : undefined;
  }

  function hiddenBody(body: JournalEntry["body"]): JournalEntry["body"] {
    switch (body.type) {
      case "transcript.ready":
      case "caller.text":
        return { ...body, text: standIn?.(body.text, false) ?? hidden(body.text) };
      case "caller.key":
        return { ...body, key: standIn?.(body.key, true) ?? body.key };
      case "turn.committed":
        return { ...body, words: standIn?.(body.words, current().turn.keyed ?? false) ?? hidden(body.words) };
      case "search.request":
        return { ...body, request: { ...body.request, queries: hidden(body.request.queries) } };
      case "search.done":
        return { ...body, matches: body.matches.map((match) => ({ ...match, clause: hidden(match.clause) })) };
      case "turn.read":
        return { ...body, commands: hidden(body.commands), unexplained: hidden(body.unexplained) };
      case "speech.prepare":
        return { ...body, text: hidden(body.text) };
      case "tool.request":
      case "tool.discarded":
        return { ...body, call: { ...body.call, args: hidden(body.call.args) } };
      case "tool.settled":
        return { ...body, result: hiddenResult(body.result) };
      case "call.fault":
        return { ...body, cause: hidden(body.cause) };
      default:
        return body;
    }
  }

  function hiddenBodyOf({ kind, body }: JournalLine): JournalLine["body"] {
    if (kind === "event") noteQuestion(current());
    return hiddenBody(body);
  }

  return { hidden, hiddenResult, hiddenBodyOf };
}

export function discreetRecords(records: CallRecords, current: () => Call): CallRecords {
  const { hidden, hiddenResult, hiddenBodyOf } = discretionOf(current);
  return {
    openCall: (header, definition) => records.openCall(header, definition),
    appendJournal(callId, entry) {
      records.appendJournal(callId, { ...entry, body: hiddenBodyOf(entry) } as JournalEntry);
    },
    saveWrite: (write) =>
      records.saveWrite({ ...write, args: hidden(write.args), result: write.result && hiddenResult(write.result) }),
    addToInbox: (entry) => records.addToInbox(entry),
    closeCall: (callId, summary) =>
      records.closeCall(callId, {
        ...summary,
        slots: hidden(summary.slots),
        outcomes: summary.outcomes.map(({ name, slots }) => ({ name, slots: hidden(slots) })),
        transcript: summary.transcript.map((entry) => ({
          ...entry,
          text: hidden(entry.cut ? withoutHalfSecret(entry.text, current().dialog.secrets) : entry.text),
        })),
      }),
  };
}
