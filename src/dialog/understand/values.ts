// The values that a turn gives: the answer to the question, values ahead of theirs, and corrections of earlier ones.
import {
  amended,
  asksForSame,
  candidatesIn,
  clausesOf,
  constraintIn,
  editsIn,
  forSomeoneElse,
  inBusinessTime,
  meets,
  mentionsSlot,
  namesSlot,
  pointsBack,
  understand,
  valueWordsIn,
  withoutPicks,
} from "../../language/index.ts";
import type { Expect, Expectation, Locale, Value } from "../../language/types.ts";
import { byCode, type DialogCommand } from "../commands/command.ts";
import { FREE_TEXT } from "../expectation.ts";
import { editsTo } from "./edits.ts";
import type { Scene, Slot } from "./scene.ts";

/** Said unasked, these could be any words, so they are only ever answers. */
const ONLY_ASKED: readonly Expect[] = ["open_ended", "short_value", "yes_no"];

/** The text, with blanks where these slots' values stand. */
export function withoutValues(text: string, slots: readonly Slot[], { locale }: Scene): string {
  const plain = slots.filter(({ list, expectation }) => !list && !ONLY_ASKED.includes(expectation.expect));
  const ranges = [
    ...valueWordsIn(
      text,
      plain.map(({ expectation }) => expectation),
      locale,
    ),
    ...slots.flatMap(({ list }) => (list ? editsIn(text, list, locale).covered : [])),
  ];
  return ranges.reduce((rest, { from, to }) => rest.slice(0, from) + " ".repeat(to - from) + rest.slice(to), text);
}

export const valueCount = (text: string, slots: readonly Slot[], scene: Scene) =>
  slots.filter((slot) => mentionsOf(text, slot, scene).some(({ type }) => type !== "clear")).length;

export function givesValues(text: string, slots: readonly Slot[], scene: Scene): boolean {
  const { slot: asked, kind } = scene.question;
  const isAnswer = asked && slots.includes(asked) && kind === "slot" && !ONLY_ASKED.includes(asked.expectation.expect);
  return valueCount(text, slots, scene) > 0 || (isAnswer === true && answerTo(text, asked, scene).length > 0);
}

/** For a flow that the turn starts. `whole` is all of the turn, which may say who it is for. */
export function valuesFor(text: string, slots: readonly Slot[], scene: Scene, whole = text): DialogCommand[] {
  const other = forSomeoneElse(whole, scene.locale.language);
  return slots.flatMap((slot): DialogCommand[] => {
    if (!other || slot.expectation.expect !== "name" || scene.isMessage) return mentionsOf(text, slot, scene);
    // Whoever introduces themselves is then not the one to book.
    if (other.name) return [byCode("set", other.name, { slot: slot.name, value: other.name })];
    return slot.expectation.current === undefined || text === whole
      ? [byCode("clear", whole, { slot: slot.name, forWhom: other.relation })]
      : [];
  });
}

/** For the flow in hand. */
export function valuesInHand(text: string, scene: Scene): DialogCommand[] {
  const { question, locale } = scene;
  const { slot: asked } = question;
  const others = scene.slots.filter(
    ({ name, expectation: { expect }, list }) =>
      name !== asked?.name && (list || expect === "choice" || expect !== asked?.expectation.expect),
  );
  if (!asked || ONLY_ASKED.includes(asked.expectation.expect) !== Boolean(asked.list)) {
    const found = valuesFor(text, others, scene);
    return question.kind === "confirm" ? withBareValue(text, found, others, scene) : found;
  }
  const answer = asked.list ? editsTo(text, asked, scene, question) : answerTo(text, asked, scene);
  // A date of birth that was not understood must not move a visit, and so come out of hiding.
  if (question.isPrivate) return answer;
  const [first] = answer;
  const { expectation } = asked;
  const unpicked = expectation.options ? withoutPicks(text, expectation, locale) : text;
  // A caller named April moves no visit.
  const isAnyWords = first?.type === "set" && FREE_TEXT.includes(expectation.expect);
  const rest = isAnyWords
    ? String(first.value)
        .split(/\s+/)
        .reduce((left, word) => left.replace(word, ""), text)
    : unpicked;
  const given = valuesFor(rest, others, scene).filter(
    (command) => !isRival(command, answer, others, asked, rest, scene),
  );
  if (!given.some((command) => isChange(command, scene))) return [...given, ...answer];
  // After a correction the options may be others, so "the second one" picks none. "No, Friday" is no address either.
  if (expectation.options) return [...given, ...mentionsOf(unpicked, asked, scene)];
  return [...given, ...(isAnyWords && expectation.expect !== "name" ? [] : answer)];
}

/** The "seven" that answers "what time?" is no head count too, and the "four" of "for four" no time. */
function isRival(
  command: DialogCommand,
  answer: readonly DialogCommand[],
  others: readonly Slot[],
  asked: Slot,
  text: string,
  scene: Scene,
) {
  const slot = others.find(({ name }) => "slot" in command && name === command.slot);
  if (!slot || command.type !== "set" || !answer.length || mentionsOf(text, asked, scene).length) return false;
  return (
    ["number", "time"].includes(asked.expectation.expect) &&
    !answerTo(withoutValues(text, [slot], scene), asked, scene).length
  );
}

export function isChange(command: DialogCommand, { slots }: Scene): boolean {
  const slot = slots.find(({ name }) => "slot" in command && name === command.slot);
  if (command.type === "edit" || command.type === "decline") return true;
  const held = slot?.expectation.current;
  return (
    held !== undefined &&
    !(command.type === "set" && command.value === held) &&
    !(command.type === "narrow" && meets(held, command.constraint))
  );
}

function commandFor(values: readonly Value[], text: string, slot: Slot, scene: Scene): DialogCommand[] {
  const { locale } = scene;
  const [value, ...others] = values;
  if (value === undefined) return [];
  const words = wordsFor(text, slot.expectation, locale);
  if (others.length) return [byCode("choose", words, { slot: slot.name, among: values })];
  const [day] = candidatesIn(text, { expect: "date" }, locale);
  const local = slot.expectation.expect === "time" && inBusinessTime(text, String(value), dayOf(day, scene), locale);
  return [byCode("set", words, { slot: slot.name, ...(local ? { value: local, isConverted: true } : { value }) })];
}

function dayOf(said: Value | undefined, { slots }: Scene): string | undefined {
  const day = said ?? slots.find(({ expectation }) => expectation.expect === "date")?.expectation.current;
  return day === undefined ? undefined : String(day);
}

function wordsFor(text: string, expectation: Expectation, locale: Locale): string {
  const ranges = valueWordsIn(text, [expectation], locale);
  return text.slice(ranges[0]?.from, ranges.at(-1)?.to).trim();
}

/** What the text says of a slot that was not asked about. Only what is self-evident counts. */
function mentionsOf(text: string, slot: Slot, scene: Scene): DialogCommand[] {
  const { locale } = scene;
  const { name, expectation, list } = slot;
  if (list) return editsTo(text, slot, scene);
  if (ONLY_ASKED.includes(expectation.expect) || (expectation.expect === "choice" && !expectation.options)) return [];
  const part = expectation.current === undefined ? null : amended(text, expectation, locale);
  if (part !== null) return [byCode("set", text, { slot: name, value: part })];
  const constraint = constraintIn(text, expectation, locale);
  if (constraint) return [byCode("narrow", wordsFor(text, expectation, locale), { slot: name, constraint })];
  const given = commandFor(candidatesIn(text, expectation, locale), text, slot, scene);
  if (given.length) return given;
  const { current } = expectation;
  if (asksForSame(text, expectation, locale))
    return [
      current === undefined
        ? byCode("recall", text, { slot: name })
        : byCode("set", text, { slot: name, value: current }),
    ];
  return current !== undefined && namesSlot(text, expectation.expect, locale.language)
    ? [byCode("clear", text, { slot: name })]
    : [];
}

/** What the text says of the slot that was asked about. */
function answerTo(text: string, slot: Slot, scene: Scene): DialogCommand[] {
  const { locale, question } = scene;
  const { name, expectation } = slot;
  const isOffered = question.offer !== undefined;
  const mention = mentionsOf(text, slot, scene);
  const isPick =
    withoutPicks(text, { ...expectation, options: question.choices ?? expectation.options }, locale) !== text;
  const isAmended = expectation.current !== undefined && amended(text, expectation, locale) !== null;
  const isIndirect = mention.some(({ type }) => type === "narrow" || type === "recall" || type === "clear");
  if (isAmended || (isIndirect && !(isPick && !isOffered))) return mention;
  // Any words would pass for an address, so only a plain one takes the place of what was read back.
  if (isOffered && expectation.expect === "address") return mention;

  const among = question.choices && understand(text, { ...expectation, options: question.choices }, locale).value;
  if (among !== undefined && among !== null) return commandFor([among], text, slot, scene);
  const pointed = pointsBack(text, locale.language) && !isOffered ? lastNamed(expectation, scene) : [];
  if (pointed.length) return commandFor(pointed, text, slot, scene);
  const isRest = question.partial && expectation.expect === "birth_date";
  const read = (words: string) => understand(words, expectation, locale);
  const joined = isRest ? read(`${question.partial}. ${text}`) : undefined;
  const { value, readings = [], vague } = joined && joined.value !== null ? joined : read(text);
  if (vague && !question.partial) return [byCode("narrow", text, { slot: name, constraint: {} })];
  const values = value === null ? readings : [value];
  return values.length ? commandFor(values, text, slot, scene) : mention;
}

/** The options in the last sentence to have named any: the "her" of "her then". */
export function lastNamed(expectation: Expectation, { recent, locale }: Scene): readonly Value[] {
  const named = recent.map((sentence) => candidatesIn(sentence, { ...expectation, within: undefined }, locale));
  return named.find((values) => values.length === 1) ?? [];
}

/**
 * At a read-back, "make it four" is the time or the count. Where there are both, it is the one that the rest of the
 * turn finds fault with: "seven is too late, let's do six".
 */
function withBareValue(text: string, found: DialogCommand[], slots: readonly Slot[], scene: Scene): DialogCommand[] {
  const { locale } = scene;
  const figures = slots.filter(({ expectation }) => expectation.expect === "time" || expectation.expect === "number");
  const isFaulted = ({ name, expectation }: Slot) =>
    found.length
      ? found.every((each) => each.type !== "set" && "slot" in each && each.slot === name)
      : figures.length === 1 || mentionsSlot(text, expectation.expect, locale.language);
  const [slot, ...others] = figures.filter(isFaulted);
  const last = found.length ? clausesOf(text, locale.language).slice(1).at(-1)?.text : text;
  if (!slot || others.length || !last || constraintIn(last, slot.expectation, locale)) return found;
  // The options settle morning or afternoon, but "not the first one" names none of them here.
  const { expectation } = slot;
  const { value } = understand(withoutPicks(last, expectation, locale), expectation, locale);
  const { value: unaided, readings } = understand(last, { expect: expectation.expect }, locale);
  return value !== null && (unaided !== null || readings) ? commandFor([value], last, slot, scene) : found;
}
