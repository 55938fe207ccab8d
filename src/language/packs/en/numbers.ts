import { grammar, numbered, phrases, words } from "../../grammar/grammar.ts";
import type { NumberWords } from "../../pack.ts";

const KINDS = "adult//s, child//ren, kid//s, baby, babies, infant//s, senior//s, friend//s, other//s";
const COMPANION =
  "(my|a) (wife|husband|partner|friend|girlfriend|boyfriend|son|daughter|mother|mom|father|dad|colleague)";

export const numbers: NumberWords = {
  cardinals: new Map([
    ...numbered(`zero nought, one, two, three, four, five, six, seven, eight, nine niner, ten, eleven, twelve, thirteen,
      fourteen, fifteen, sixteen, seventeen, eighteen, nineteen`),
    ...numbered("twenty, thirty, forty, fifty, sixty, seventy, eighty, ninety", 20, 10),
  ]),
  ordinals: new Map([
    ...numbered(
      `first, second, third, fourth, fifth, sixth, seventh, eighth, ninth, tenth, eleventh, twelfth, thirteenth,
      fourteenth, fifteenth, sixteenth, seventeenth, eighteenth, nineteenth, twentieth`,
      1,
    ),
    ["thirtieth", 30],
  ]),
  scales: new Map(Object.entries({ hundred: 100, thousand: 1e3, million: 1e6, billion: 1e9 })),
  scaleLetters: new Map([...numbered("k", 1e3), ...numbered("m", 1e6)]),
  joiner: { word: "and", rooms: [100, 1000] },
  ordinalSuffixes: words("st nd rd th"),
  cardinalSuffixes: words(""),
  zeros: words("oh o"),
  articles: words("a an"),
  soundsLike: new Map([
    ...numbered("or, won, to too, tree, for fore", 0),
    ...numbered("sex sick", 6),
    ["ate", 8],
    ["dirty", 30],
  ]),
  digitPlurals: new Map(
    numbered("zeros zeroes ohs noughts, ones, twos, threes, fours, fives, sixes, sevens, eights, nines"),
  ),
  repeats: new Map(numbered("double, triple treble, quadruple", 2)),
  digitLinks: words("dash hyphen and then"),
  point: words("point"),
  fractions: new Map(),
  andAHalf: phrases("and a half"),
  minus: words("minus negative"),
  plus: words("plus"),
  quantities: grammar([
    [0, "none, nil, nobody, no one"],
    [0.5, "[a] half, half a"],
    [1, "[a] single"],
    [2, "a couple [of], a pair, both"],
    [6, "(half a|a half) dozen"],
    [12, "[a|one] dozen"],
    [24, "two dozen"],
  ]),
  parties: grammar([
    [1, "(just|only) [for] (me|myself), by myself, on my own, alone"],
    [2, `(me|myself|I) (and|with|plus) ${COMPANION}, ${COMPANION} and (I|me|myself), both of us`],
  ]),
  idioms:
    phrases(`the one (at|in|on|that|you|before|after), (that|this|which|any|no|either|another|other|last|later|earlier|latest|earliest|middle|next|same|good|new|wrong) one,
    the (first|second|third|fourth|fifth|morning|afternoon|evening) one, (a|one) (second|sec|moment), one more (time|thing), one of (us|them) (is|has|needs|can|can't|will|uses),
    second (thought|thoughts), at first, first of all, first (name|thing|time), may (I|we|be|have|not|work|need|want|as)`),
  counted: phrases(`people, persons, person, guests, guest, ${KINDS}, of us, seats, tickets, diners,
    patients, passengers, items, rooms`),
  measured: phrases(`minutes, minute, hours, days, weeks, months, years, nights, dollars, pounds, euros, percent, times,
    floor, street, avenue, available, option, opening, choice`),
  countCues: phrases("for, (party|group) of, (we are|we're|we'll be|we will be|there are|there'll be|there will be)"),
  kindsOfPeople: phrases(KINDS),
  callerToo: phrases("(me|myself) (and|plus), (and|plus) (me|myself|I)"),
  sums: phrases("(and|plus|with) [our|my|the]"),
};
