// Spoken answers in, speakable text out. Pure: the same words and locale always give the same result.
export { fromKeys } from "./answers/keys.ts";
export { withoutPicks } from "./answers/picks.ts";
export { hinted, mentioned, understand } from "./answers/understand.ts";
export { asksForMore, isConsent } from "./answers/yes-no.ts";
export { wordsOf } from "./grammar/tokens.ts";
export { isBackchannel } from "./listening/backchannel.ts";
export { claimedAction } from "./listening/claims.ts";
export { detectLanguage } from "./listening/detect.ts";
export { hintsFor } from "./listening/hints.ts";
export { withoutPhantoms } from "./listening/phantoms.ts";
export { requestIn } from "./listening/requests.ts";
export { bestMatch } from "./listening/routing.ts";
export { LANGUAGES } from "./packs/index.ts";
export { withoutMarkup } from "./speaking/markup.ts";
export { ALONE, placeBetween } from "./speaking/place.ts";
export { sentencesOf, takeSentences } from "./speaking/sentences.ts";
export { speakable } from "./speaking/speakable.ts";
export { contracted, spoken, spokenCount, spokenWeekday } from "./speaking/spoken.ts";
