import type { StoredCall } from "../adapters/store/call-history.ts";
import type { Store } from "../adapters/store/store.ts";
import { DEFAULT_SETTINGS } from "../call/settings.ts";
import type { Definition } from "../runtime/records.ts";
import type { Recording } from "../simulation/replay/recording.ts";

/** All that it takes to run a call again. `stored` is its agent, unless an early Turno left that out. */
export async function readWhole(
  store: Store,
  { header, summary }: StoredCall,
): Promise<Recording & { stored?: Definition }> {
  const definition = await store.readDefinition(header.id);
  // A later engine may have settings that the call's did not.
  const stored = definition && { ...definition, settings: { ...DEFAULT_SETTINGS, ...definition.settings } };
  return { header, summary, stored, journal: await store.readJournal(header.id) };
}
