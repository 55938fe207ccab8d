// Whether free text is a whole sentence, by logistic regression over the classes of its words.
import type { Token } from "../grammar/tokens.ts";
import { classesOf, type Lexicon, type WordClass } from "./word-classes.ts";

export interface SentenceModel {
  lexicon: Lexicon;
  /** What each clue adds to the log odds that the sentence is whole. */
  weights: ReadonlyMap<string, number>;
}

/** Words further back than this say nothing about the end. */
const LONGEST_SENTENCE = 40;
const LENGTHS = [1, 2, 3, 5, 8, 13];
const WH_REACH = 8;
const NOTHING = "nothing";

/** A test for any of these classes. */
const anyOf =
  (...classes: WordClass[]) =>
  (wordClass?: WordClass) =>
    classes.some((each) => each === wordClass);

const isAside = anyOf("interjection", "adverb", "letter");
const isHelper = anyOf("be", "auxiliary", "modal");
const isVerb = anyOf("be", "auxiliary", "modal", "subject+verb", "verb", "transitive", "reporting", "past");
const isSubject = anyOf("subject", "pronoun", "that", "demonstrative");
const isInNounPhrase = anyOf(
  "article",
  "demonstrative",
  "quantifier",
  "adjective",
  "attributive",
  "number",
  "noun",
  "plural",
);
const opensClause = anyOf("subordinator", "relative", "wh", "conjunction", "reporting", "that");
/** After one of these, an "if" comes before its main clause. */
const leadsOn = anyOf("conjunction", "reporting", "that", "be", "subordinator");
const needsMore = anyOf(
  "article",
  "subject",
  "subject+verb",
  "to",
  "preposition",
  "conjunction",
  "subordinator",
  "transitive",
);

/** Each weight, with the comma-separated clues that have it. */
export const weighted = (rows: readonly (readonly [weight: number, clues: string])[]) =>
  new Map(rows.flatMap(([weight, clues]) => clues.split(/,\s+/).map((clue) => [clue, weight] as const)));

export const isWholeSentence = (sentence: readonly Token[], { lexicon, weights }: SentenceModel) =>
  cluesIn(sentence, lexicon).reduce((odds, clue) => odds + (weights.get(clue) ?? 0), 0) >= 0;

/** What the model knows of a sentence. Training uses the same function. */
export function cluesIn(sentence: readonly Token[], lexicon: Lexicon): string[] {
  const tokens = sentence.slice(-LONGEST_SENTENCE);
  const classes = classesOf(tokens, lexicon);
  // Names and nouns belong to one business, so only listed words count as themselves.
  const wordClue = (place: string, token?: Token) =>
    token && lexicon.words.has(token.word) ? [`${place} "${token.word}"`] : [];
  return [
    "always",
    ...wordClue("last", tokens.at(-1)),
    ...wordClue("next to last", tokens.at(-2)),
    ...new Set(classes.map((each) => `has ${each}`)),
    ...endingClues(classes),
    ...clauseClues(classes.filter((each) => !isAside(each))),
    ...stumbleClues(tokens),
  ];
}

function endingClues(classes: readonly WordClass[]): string[] {
  const [last = NOTHING, before = NOTHING] = classes.toReversed();
  const core = classes.findLast((each) => !isAside(each) && each !== "closer");
  const phrase = classes.findLastIndex((each) => !isInNounPhrase(each)) + 1;
  const clues = [`ends ${last}`, `ends ${before} ${last}`];
  if (core !== last) clues.push(needsMore(core) || isHelper(core) ? "dangles before an aside" : "aside");
  if (phrase < classes.length)
    clues.push(`phrase after ${classes[phrase - 1] ?? NOTHING}`, `phrase from ${classes[phrase]} to ${last}`);
  return clues;
}

function clauseClues(all: readonly WordClass[]): string[] {
  const start = all.findIndex((each) => each !== "conjunction");
  const classes = all.slice(Math.max(0, start));
  const opener = classes.findLastIndex(opensClause);
  const dependent = classes.findLastIndex((each, i) => each === "subordinator" && (i === 0 || leadsOn(classes[i - 1])));
  const clues = [
    `opens ${classes[0] ?? NOTHING}`,
    `length ${LENGTHS.findLast((least) => all.length >= least) ?? 0}`,
    `with ${verbsIn(classes)}`,
    `after ${classes[opener] ?? NOTHING} ${verbsIn(classes.slice(opener + 1))}`,
  ];
  if (start > 0) clues.push(`goes on with ${verbsIn(classes)}`);
  if (dependent >= 0) clues.push(`dependent with ${verbsIn(classes.slice(dependent))}`);
  if (classes.some((each, i) => isHelper(each) && isSubject(classes[i + 1]))) clues.push("question");
  if (classes.slice(-WH_REACH, -1).includes("wh")) clues.push(`wh ends ${classes.at(-1)}`);
  return clues;
}

function stumbleClues(tokens: readonly Token[]): string[] {
  const stumbles = tokens.map((token, index) => isStumble(token, tokens[index - 1]));
  const clues = [`stumbles ${Math.min(2, stumbles.filter(Boolean).length)}`];
  if (stumbles[0]) clues.push("early stumble");
  if (stumbles.slice(-2).includes(true)) clues.push("late stumble");
  return clues;
}

/** Verbs in a row count once, so this is near the number of clauses. */
function verbsIn(classes: readonly WordClass[]): string {
  const count = classes
    .filter((each) => each !== "not")
    .filter((each, i, rest) => isVerb(each) && !isVerb(rest[i - 1])).length;
  return ["no verb", "one verb"][count] ?? "more verbs";
}

/** The word is said twice, or a filler was dropped before it. */
const isStumble = ({ word, at, gap }: Token, before?: Token) =>
  word === before?.word || at - gap.length > (before ? before.at + before.raw.length : 0);
