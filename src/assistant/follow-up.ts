// Whether a reply leaves the user with a question to answer.
import { sentencesOf, wordsOf } from "../language/index.ts";
import { beginsWithAny, holdsAny, isAny, type Vocabulary } from "./words.ts";

/** An offer that more remarks follow is no longer what the user has in mind. */
const MOST_REMARKS = 2;
const LONGEST_INVITATION_WORDS = 10;

const CODE_OR_URL = /`[^`\n]*`|\b(?:https?:\/\/|www\.)\S*[^\s?.,)]|\b[\w.-]{1,80}\/\S*\?\S+/g;
const LIST_ITEM = /^\s*(?:[-*+•]|\d{1,2}[.)])\s/;
/** Not within quotes: those are somebody else's question. Only emphasis and emoji may follow the mark. */
const ASKS = /(?<![$\s])\s?\?[^\p{L}\p{N}"'”’»]*$/u;

/** `prose` is the reply without its code blocks. */
export function questionIn(prose: string, language: string, words: Vocabulary): "question" | "anythingElse" | null {
  const sentences = prose
    .replace(CODE_OR_URL, "it")
    .split("\n")
    .flatMap((line) => (LIST_ITEM.test(line) ? line : sentencesOf(line, language)))
    .filter((sentence) => wordsOf(sentence).length);
  const index = sentences.findLastIndex((sentence) => ASKS.test(sentence));
  const question = sentences[index];
  if (!question) return null;
  const isOffer = holdsAny(question, words.offers);
  const lastClause = question.split(/[,;:¿—–]/).findLast((clause) => wordsOf(clause).length) ?? "";
  if (isAny(lastClause, words.rhetorical)) return null;

  const remarks = sentences.slice(index + 1).filter((sentence) => !leavesOpen(sentence, words));
  const [first] = remarks;
  if (first && !(isOffer && remarks.length <= MOST_REMARKS && !beginsWithAny(first, words.answers))) return null;
  // A yes to "Shall I restart it, or do you need anything else?" takes the offer.
  const [before = "", ...alternatives] = question.split(/,? (?:or|o) /i);
  const isAlsoOffer =
    alternatives.length > 0 && holdsAny(before, words.offers) && !holdsAny(before, words.anythingElse);
  const earlier = sentences[index - 1] ?? "";
  const followsOffer = ASKS.test(earlier) && holdsAny(earlier, words.offers) && !holdsAny(earlier, words.anythingElse);
  return holdsAny(question, words.anythingElse) && !isAlsoOffer && !followsOffer ? "anythingElse" : "question";
}

/** An option to choose from, or "let me know". */
function leavesOpen(sentence: string, { invitations }: Vocabulary): boolean {
  return (
    LIST_ITEM.test(sentence) ||
    (wordsOf(sentence).length <= LONGEST_INVITATION_WORDS && holdsAny(sentence, invitations))
  );
}
