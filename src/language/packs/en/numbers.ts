import { numbered, phrases, words } from "../../grammar/grammar.ts";
import type { NumberWords } from "../../pack.ts";

export const numbers: NumberWords = {
  cardinals: new Map([
    ...numbered(`zero nought, one, two, three, four, five, six, seven, eight, nine, ten, eleven, twelve, thirteen,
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
  joiner: { word: "and", rooms: [100, 1000] },
  ordinalSuffixes: words("st nd rd th"),
  zeros: words("oh o"),
  articles: words(""),
  repeats: new Map(numbered("double, triple treble, quadruple", 2)),
  digitLinks: words("dash hyphen and then"),
  point: words("point"),
  minus: words("minus negative"),
  plus: words("plus"),
  idioms:
    phrases(`(that|this|which|any|no|either|another|other|last|later|earlier|latest|earliest|middle|next|same|good|new|wrong) one,
    the (first|second|third|fourth|fifth|morning|afternoon|evening) one, (a|one) (second|sec|moment), one more (time|thing), one of (us|them) (is|has|needs|can|can't|will|uses),
    second (thought|thoughts), at first, first of all, first (name|thing|time), may (I|we|be|have|not|work|need|want|as)`),
  counted:
    phrases(`people, persons, person, guests, guest, adults, adult, children, kids, of us, seats, tickets, diners,
    patients, passengers, items, rooms`),
  measured: phrases(`minutes, minute, hours, days, weeks, months, years, nights, dollars, pounds, euros, percent, times,
    floor, street, avenue, available, option, opening, choice`),
  countCues: phrases("for, (party|group) of, (we are|we're|we'll be|we will be|there are|there'll be|there will be)"),
};
