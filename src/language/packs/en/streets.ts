// Street addresses in English.
import { pattern } from "../../speaking/place.ts";
import type { Rewrite } from "../../speaking/speech.ts";
import { digitByDigit, inPairs } from "./wording.ts";

const COMPASS: Readonly<Record<string, string>> = { N: "North", S: "South", E: "East", W: "West" };
const STATES = new Map(
  `AL Alabama,AK Alaska,AZ Arizona,AR Arkansas,CA California,CO Colorado,CT Connecticut,DE Delaware,FL Florida,GA Georgia,
  HI Hawaii,ID Idaho,IL Illinois,IN Indiana,IA Iowa,KS Kansas,KY Kentucky,LA Louisiana,ME Maine,MD Maryland,
  MA Massachusetts,MI Michigan,MN Minnesota,MS Mississippi,MO Missouri,MT Montana,NE Nebraska,NV Nevada,NH New Hampshire,
  NJ New Jersey,NM New Mexico,NY New York,NC North Carolina,ND North Dakota,OH Ohio,OK Oklahoma,OR Oregon,PA Pennsylvania,
  RI Rhode Island,SC South Carolina,SD South Dakota,TN Tennessee,TX Texas,UT Utah,VT Vermont,VA Virginia,WA Washington,
  WV West Virginia,WI Wisconsin,WY Wyoming,DC D.C.`
    .split(/,\s*/)
    .map((entry) => [entry.slice(0, 2), entry.slice(3)]),
);

const NAME = String.raw`(?:\p{Lu}\p{L}{0,20}\.?|\d{1,3}(?:st|nd|rd|th))`;
const KIND = String.raw`(?:St|Street|Ave|Avenue|Rd|Road|Blvd|Boulevard|Dr|Drive|Ln|Lane|Way|Ct|Court|Place|Pkwy|Parkway|Broadway)\>`;

export const streetRewrites: Rewrite[] = [
  [
    pattern`(?<=\d )([NS]?[EW]?)\.?(?= (?:${NAME} ){1,3}${KIND})`,
    ([, points = ""]) => Array.from(points, (point) => COMPASS[point]).join(" ") || undefined,
  ],
  [pattern`(?<=\d (?:${NAME} ){1,3})Dr\>\.?(?! \p{Lu})`, () => "Drive"],
  [pattern`\<Dr\>\.?(?= \p{Lu})`, () => "Doctor"],
  [pattern`\<St\>(?<=${NAME} St)(?<!\<(?:At|In|To|On|The|Near|Visit|Call) St)\.?`, () => "Street"],
  [pattern`\<St\>\.?(?= \p{Lu})`, () => "Saint"],
  [pattern`(?<![\d.,])[1-9]\d{2,3}(?= (?:${NAME} ){0,3}${KIND})`, ([digits]) => inPairs(Number(digits))],
];

/** Before phone numbers are read, because a long ZIP code looks like one. */
export const stateAndZip: Rewrite = [
  pattern`(?<=\p{Ll}, )([A-Z]{2}) (\d{5})(?:-(\d{4}))?\>`,
  ([, state = "", zip = "", more]) =>
    [STATES.get(state) ?? state, digitByDigit(zip), more && digitByDigit(more)].filter(Boolean).join(", "),
];
