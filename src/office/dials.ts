import type { Store } from "../adapters/store/store.ts";
import type { DialBook } from "../server/outbound/dialler.ts";
import type { Desk } from "./desk.ts";

/** The store's calls to place, with a way to tell each agent's owner of one that reached nobody. */
export function dialsOf(store: Store, desks: readonly Desk[]): DialBook {
  return {
    ...store,
    async tellOwner({ id, agent, number, errand: { flow, slots } }, cause) {
      const entry = { id: `${id}-unreached`, callId: id, agent, createdAt: new Date().toISOString() };
      const note = { name: null, phone: number, slots, text: `The "${flow}" call reached nobody: ${cause}.` };
      await desks
        .find(({ name }) => name === agent)
        ?.addToInbox({ ...entry, ...note, kind: "callback", unreached: true });
    },
  };
}
