/** Turns "what is said: each|way|to write it" round, into a table of the written forms. */
export const spellings = (said: Readonly<Record<string, string>>): Record<string, string> =>
  Object.fromEntries(Object.entries(said).flatMap(([full, shorts]) => shorts.split("|").map((short) => [short, full])));
