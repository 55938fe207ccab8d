import { grammar, phrases, words } from "../../grammar/grammar.ts";
import type { SpellingWords } from "../../spelling/words.ts";

export const spelling: SpellingWords = {
  letterNames: grammar([
    ["c", "cee"],
    ["f", "eff"],
    ["h", "aitch, haitch"],
    ["o", "oh"],
    ["s", "ess"],
    ["v", "vee"],
    ["w", "double you"],
    ["z", "zed, zee"],
  ]),
  alphabet: words(`alfa alpha bravo charlie delta echo foxtrot golf hotel india juliet juliett juliette kilo lima mike
    november oscar papa quebec romeo sierra tango uniform victor whiskey whisky xray yankee zulu`),
  examples: phrases("as in, for, like [in], as"),
  symbols: grammar([
    ["@", "at [sign|symbol]"],
    [".", "dot, period, point, full stop"],
    ["_", "underscore, under score"],
    ["-", "dash, hyphen"],
    ["+", "plus [sign]"],
  ]),
  asides: phrases(
    "capital, uppercase, [all] (lowercase|lower case), [all] one word, no spaces, the (letter|number), [and] then",
  ),
  emailLeadIns: phrases(
    "(email|e mail|mail) [address] [is], address [is], it's, it is, that's, that is, would be, use, try, spelled",
  ),
  nameLeadIns: grammar([
    [
      "certain",
      `(my|the|his|her|their) [full|first|last] (name|surname) (is|should be|would be|was), [my|the] name's, name is,
      under the name [of], in the name of, (change|correct) (my|the) name to`,
    ],
    ["likely", "I'm, I am, this is"],
    ["asked", "it's, it is, that's, that is, that would be, [you can] call me, [put it|it's] under, first name [is]"],
  ]),
  afterNames: phrases("here, speaking, calling, with (a|an|two|no), and I, and I'd, and I'm"),
  nameLinks:
    phrases(`[and] [my|the] (last name|surname|family name) [is], [that's|it's|that is] (spelled|spelt), that's, that is,
    it's, space`),
  nameParticles: words("de del la los van von der den da di du bin al"),
  titles: words("mr mrs ms miss mister dr doctor"),
};
