// Spoken answers in, speakable text out. Pure: the same words and locale always give the same result.
export { fromKeys } from "./answers/keys.ts";
export { generalised, optionMentionsIn } from "./answers/mentioned-options.ts";
export { isIndifferent } from "./answers/options.ts";
export { withoutPicks } from "./answers/picks.ts";
export { type Choice, choicesIn } from "./answers/several.ts";
export { IN_DIGITS, spellingsIn } from "./answers/spellings.ts";
export { candidatesIn, understand } from "./answers/understand.ts";
export { valueWordsIn } from "./answers/value-words.ts";
export { isConsent, saysNo, saysYes } from "./answers/yes-no.ts";
export { byDays, dayWordsIn } from "./calendar/trips.ts";
export { inBusinessTime } from "./calendar/zones.ts";
export type { Phrasebook } from "./calls.ts";
export { amended } from "./changes/amended.ts";
export { asksForOther, asksForSame, mentionsSlot, namesSlot, pointsBack } from "./changes/references.ts";
export { shiftWordsIn } from "./changes/shifts.ts";
export { meets, narrowedBy } from "./constraints/constraint.ts";
export { constraintIn, neighbourIn } from "./constraints/narrowing.ts";
export { spacedWords, textOf, wordsOf } from "./grammar/tokens.ts";
export { editsIn } from "./items/edits.ts";
export { edited, MOST_LINES, MOST_OF_AN_ITEM, tidied } from "./items/list.ts";
export type { Edit, Item, ItemList, Menu } from "./items/types.ts";
export { isBackchannel } from "./listening/backchannel.ts";
export { bookingIn, mentionsBooking, pastIn } from "./listening/background.ts";
export { claimedAction } from "./listening/claims.ts";
export { type Clause, clausesOf } from "./listening/clauses.ts";
export { detectLanguage, guessLanguage } from "./listening/detect.ts";
export { hintsFor } from "./listening/hints.ts";
export { withoutPhantoms } from "./listening/phantoms.ts";
export { requestIn } from "./listening/requests.ts";
export {
  type Action,
  actionOf,
  bestMatch,
  compared,
  type RouteCandidate,
  routingTermsOf,
} from "./listening/routing.ts";
export {
  addsOption,
  asksOwnName,
  hasDenial,
  invitesQuestion,
  namesMachine,
  type PlainIntent,
  plainIntentOf,
  weightyTermsIn,
} from "./listening/set-phrases.ts";
export { figuresIn, leadInOf, type Statement, statementsIn, subjectIn, weekdaysIn } from "./listening/statements.ts";
export { feeQuestionIn, topicsIn } from "./listening/topics.ts";
export type { FactTopic } from "./listening/words.ts";
export { memoized, remembered } from "./memo.ts";
export { CONTRACTIONS, callWordsOf, LANGUAGES } from "./packs/index.ts";
export { englishRuns, type LanguageRun } from "./speaking/english-words.ts";
export { withoutMarkup } from "./speaking/markup.ts";
export { ALONE, placeBetween } from "./speaking/place.ts";
export { beginsOtherwise, saysTheSame } from "./speaking/same-words.ts";
export { sentencesOf, takeSentences } from "./speaking/sentences.ts";
export { speakable } from "./speaking/speakable.ts";
export { contracted, spoken, spokenCount, spokenWeekday } from "./speaking/spoken.ts";
export { forSomeoneElse } from "./spelling/someone-else.ts";
