import type { JsonObject } from "../../dialog/script.ts";

/** A `confirmation` is listed only if it could not be sent. */
export const INBOX_KINDS = ["lead", "message", "callback", "booking", "confirmation"] as const;

export interface InboxItem {
  id: string;
  callId: string;
  agent: string;
  kind: (typeof INBOX_KINDS)[number];
  createdAt: string;
  name: string | null;
  phone: string | null;
  text: string;
  slots: JsonObject;
  /** There is no call to open. */
  unreached?: true;
  /** The deliveries that were given up, if any were. */
  failures?: { to: string; cause: string }[];
  doneAt: string | null;
}
