// What a pack supplies for names and e-mail addresses.
import type { Grammar, Phrases, Words } from "../grammar/grammar.ts";

export interface SpellingWords {
  letterNames: Grammar<string>;
  /** Alfa, Bravo: letters only when several come in a row. */
  alphabet: Words;
  /** The "as in" of "B as in boy". */
  examples: Phrases;
  symbols: Grammar<string>;
  /** Talk about the spelling that is no part of it. */
  asides: Phrases;
  emailLeadIns: Phrases;
  /** `certain` introduces a name wherever it stands, `likely` if a capital follows, `asked` if a name was asked for. */
  nameLeadIns: Grammar<"certain" | "likely" | "asked">;
  afterNames: Phrases;
  /** What joins the parts of an answer: "and my last name is". */
  nameLinks: Phrases;
  nameParticles: Words;
  titles: Words;
}
