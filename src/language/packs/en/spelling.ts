import { grammar, phrases, words } from "../../grammar/grammar.ts";
import type { SpellingWords } from "../../spelling/words.ts";
import { names } from "./names.ts";

/** "Two Ls". */
const PAIRS = Array.from("bcdefglmnoprstz", (letter) => [letter + letter, `(two|2) ${letter}'s`] as const);
const AT = "(at|on)";

export const spelling: SpellingWords = {
  letterNames: grammar([
    ["c", "cee"],
    ["f", "eff"],
    ["h", "aitch, haitch"],
    ["s", "ess"],
    ["v", "vee"],
    ["w", "double (you|u)"],
    ["x", "x ray"],
    ["z", "zed, zedd, zee"],
    ...PAIRS,
  ]),
  soundAlikes: grammar(
    Object.entries({
      a: "ay",
      b: "be, bee",
      c: "see, sea",
      d: "dee",
      f: "ef",
      g: "gee",
      i: "eye, aye",
      j: "jay",
      k: "kay",
      l: "el, ell, elle",
      m: "em",
      n: "en",
      o: "oh, owe",
      p: "pee, pea",
      q: "cue, queue",
      r: "are, our",
      t: "tea, tee",
      u: "you",
      x: "ex",
      y: "why",
    }),
  ),
  alphabet: words(`alfa alpha bravo charlie delta echo foxtrot golf hotel india juliet juliett juliette kilo lima mike
    november oscar papa quebec romeo sierra tango uniform victor whiskey whisky xray yankee zulu`),
  examples: grammar([
    [true, "as in, like in"],
    [false, "for, like, as"],
  ]),
  symbols: grammar([
    ["@", "at [sign|symbol], at the rate [of]"],
    [".", "dot, period, point, full stop"],
    ["_", "underscore, under score"],
    ["-", "dash, hyphen, minus"],
    ["+", "plus [sign]"],
    ["'", "apostrophe"],
  ]),
  asides:
    phrases(`capital, uppercase, upper case, [all] [in] (lowercase|lower case|small letters|caps), [all|as] one word,
    all together, ([with] no|without) (space|spaces|dots|caps|capitals), the (letter|letters|number|numbers|digit), [and] then,
    followed by`),
  names,
  email: {
    leadIns:
      phrases(`(email|e mail) [address|id] [is], (mail|address|id) is, it's, it is, that's, that is, (would|should) be,
      use, try, [that's|it's] (spelled|spelt), (reach|contact|email|e mail|mail|write|write to) (me|us) [${AT}],
      (send|forward|mail|email) (it|that|them) to, put down`),
    labels: grammar([
      ["gmail", "(g|gee) (mail|male)"],
      ["hotmail", "hot (mail|male)"],
      ["outlook", "out look"],
      ["icloud", "(i|eye) cloud"],
      ["com", "comm, calm"],
    ]),
  },
  address: {
    leadIns:
      phrases(`[my|our|the] [home|street|delivery|mailing|billing|new|full] (address|postcode|post code|zip|zip code|postal code)
      (is|would be), it's [${AT}], it is [${AT}], that's, that is, (that|it) would be, (I|we) (live|stay) (${AT}|in),
      (I'm|I am|we're|we are) [located|living|staying] (${AT}|in), (send|deliver|ship|bring) [it|that|them] to, come to, at`),
    closers: phrases("I (think|believe), that's (all|it)"),
    refusals: phrases(`[I|we] (don't|do not|won't|can't|cannot), (I'd|I would) (rather|prefer) not, (rather|prefer) not,
      none of your, not (sure|telling|now), no (idea|address), [I] (need|want|would like), I'd like`),
    streetKinds:
      words(`street st road rd avenue ave lane ln drive boulevard blvd court place square terrace crescent highway
      parkway circle apartment apt flat suite`),
    loneLetters: words("n s e w"),
    misheard: grammar([
      ["2", "to, too"],
      ["4", "for"],
      ["8", "ate"],
      ["n", "and"],
      ["z", "said"],
    ]),
  },
};
