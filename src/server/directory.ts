import type { Receptionist } from "../runtime/receptionist.ts";

/** Finds the agent by the number dialled, afresh each time, since agents reload. A lone agent answers any number. */
export function receptionistFor(receptionists: readonly Receptionist[], to: string): Receptionist | undefined {
  return receptionists.length === 1 ? receptionists[0] : receptionists.find(({ numbers }) => numbers.includes(to));
}

export function refuseSharedNumbers(receptionists: readonly Receptionist[]): void {
  for (const receptionist of receptionists) {
    for (const number of receptionist.numbers) {
      const first = receptionistFor(receptionists, number);
      if (first === receptionist) continue;
      throw new Error(`The agents "${first?.name}" and "${receptionist.name}" both answer ${number}.`);
    }
  }
}
