import type { Checker } from "./evidence.ts";
import { remembersWhatWasHeard } from "./history.ts";
import { journalsEverything } from "./journal.ts";
import { endsCleanly, neverLeavesSilence } from "./lifecycle.ts";
import { fillsOnlyRealWork, stopsForTheCaller, waitsForTheCaller } from "./speech.ts";
import { dropsSupersededReads, guardsWrites } from "./tools.ts";

/** docs/guarantees.md states each. */
export const GUARANTEES = {
  G1: waitsForTheCaller,
  G2: stopsForTheCaller,
  G3: remembersWhatWasHeard,
  G4: dropsSupersededReads,
  G5: guardsWrites,
  G6: fillsOnlyRealWork,
  G7: neverLeavesSilence,
  G8: endsCleanly,
  G9: journalsEverything,
} satisfies Record<string, Checker>;
