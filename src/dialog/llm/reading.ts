// A model's reading of a turn, checked and joined to code's. A model proposes: whatever cannot be checked is left out.
import { claimedAction, hasDenial, namesMachine, sentencesOf, withoutMarkup, wordsOf } from "../../language/index.ts";
import type { DialogCommand, Reading } from "../commands/command.ts";
import type { Conversation } from "../conversation.ts";
import type { PendingTurn } from "../state.ts";
import { languageOf } from "../text.ts";
import { type Scene, type Slot, slotsInHand } from "../understand/scene.ts";
import { inventedFigure, isGrounded } from "./grounding.ts";
import { factsOf } from "./prompt.ts";
import { passagesOf } from "./request.ts";
import { type Proposal, slotCommandOf } from "./values.ts";

const MOST_COMMANDS = 12;
const MOST_SENTENCES = 2;
const BARE = ["drop", "no", "ask", "decline", "repeat", "wait", "person", "undo", "goodbye"] as const;

export function withModelsReading(
  code: Reading,
  reply: string,
  talk: Conversation,
  scene: Scene,
  turn: PendingTurn,
): Reading {
  const { proposals, say } = parsed(reply);
  const own = commandsOf(proposals, code, scene, turn);
  const isOpen = ({ words }: DialogCommand) => code.unexplained.some((clause) => overlaps(clause, words));
  const stands = (command: DialogCommand) =>
    !own.length ||
    isDisclosure(command) ||
    !isOpen(command) ||
    (command.type === "ask" && !own.some(({ type }) => type !== "yes" && type !== "no"));
  const kept = code.commands.filter(stands);
  const added = own.flatMap((command) => {
    const twin = code.commands.find((each) => isTwin(each, command));
    if (twin && kept.includes(twin)) return [];
    // The grammar's values for the same flow stand, where the model gave none.
    if (command.type !== "start" || twin?.type !== "start") return command;
    return { ...twin, ...command, with: command.with.length ? command.with : twin.with };
  });
  const commands = inOrderSaid([...kept, ...added], turn.text);
  const isHedged = commands.some((each) => "slot" in each && !code.commands.includes(each));
  const safe = commands.map((each) =>
    each.type === "yes" && isHedged && scene.question.kind === "confirm"
      ? { ...each, doubt: "condition" as const }
      : each,
  );
  return { commands: withSentence(safe, say, code, talk, turn), unexplained: own.length ? [] : code.unexplained };
}

/** A model that knows no schema may fence its JSON, or just answer in words. */
function parsed(reply: string): { proposals: Proposal[]; say: string } {
  const json = reply.slice(reply.indexOf("{"), reply.lastIndexOf("}") + 1);
  if (!/[{[]/.test(reply)) return { proposals: [], say: reply };
  try {
    const { commands, say }: { commands?: unknown; say?: unknown } = JSON.parse(json);
    const proposals = Array.isArray(commands)
      ? commands.filter((each) => typeof each === "object" && each !== null)
      : [];
    return { proposals: proposals.slice(0, MOST_COMMANDS), say: typeof say === "string" ? say : "" };
  } catch {
    return { proposals: [], say: "" };
  }
}

const plain = (text: string) => ` ${wordsOf(text).join(" ")} `;
const overlaps = (a: string, b: string) => plain(a).includes(plain(b)) || plain(b).includes(plain(a));
const isDisclosure = (command: DialogCommand) =>
  command.type === "small-talk" && ["robot", "human", "who"].includes(command.topic);

function isTwin(a: DialogCommand, b: DialogCommand): boolean {
  if (a.type === "start" && b.type === "start") return a.flow === b.flow;
  if (a.type === "edit" || b.type === "edit") return a.type === b.type && overlaps(a.words, b.words);
  if ("slot" in a && "slot" in b) return a.slot === b.slot;
  const isVerdict = ({ type }: DialogCommand) => type === "yes" || type === "no";
  return (isVerdict(a) && isVerdict(b)) || (a.type === b.type && (a.type !== "ask" || overlaps(a.words, b.words)));
}

/** What answers the question in hand comes first, as it does in code's reading. */
function inOrderSaid(commands: readonly DialogCommand[], text: string): DialogCommand[] {
  const placeOf = (command: DialogCommand) =>
    "slot" in command || ["yes", "no", "drop"].includes(command.type) ? -1 : plain(text).indexOf(plain(command.words));
  return commands.toSorted((a, b) => placeOf(a) - placeOf(b));
}

function commandsOf(proposals: readonly Proposal[], code: Reading, scene: Scene, turn: PendingTurn): DialogCommand[] {
  const commands: DialogCommand[] = [];
  for (const proposal of proposals) {
    // Words that the caller never said are a sign that the command is made up too.
    const { words } = proposal;
    if (typeof words !== "string" || !wordsOf(words).length || !plain(turn.text).includes(plain(words))) continue;
    const start = commands.findLast((each) => each.type === "start");
    const started = scene.flows.find(({ name }) => name === start?.flow)?.slots ?? [];
    const named = (slots: readonly Slot[]) => slots.find(({ name }) => name === proposal.slot);
    const slot = named(started) ?? (scene.isAtRest ? undefined : named(slotsInHand(scene)));
    const command = slot ? slotCommandOf(proposal, slot, words, scene) : commandOf(proposal, words, code, scene);
    if (!command) continue;
    if (start && slot && started.includes(slot))
      commands[commands.indexOf(start)] = { ...start, with: [...start.with, command] };
    else if (!commands.some((each) => command.type !== "edit" && isTwin(each, command))) commands.push(command);
  }
  return commands;
}

function commandOf(
  { type, flow, among }: Proposal,
  words: string,
  code: Reading,
  scene: Scene,
): DialogCommand | undefined {
  const { question, locale, flows, isAtRest } = scene;
  const by = "model";
  const isFlow = (name: unknown): name is string =>
    flows.some((each) => each.name === name && !(each.isRunning && each.action !== "book"));
  if (type === "start") return isFlow(flow) ? { type, flow, with: [], words, by } : undefined;
  if (type === "choose") {
    const names = Array.isArray(among) ? among.filter(isFlow) : [];
    return isAtRest && names.length ? { type, among: names, words, by } : undefined;
  }
  if (type === "robot")
    return { type: "small-talk", topic: namesMachine(words, locale.language) ? "robot" : "human", words, by };
  if (type === "small-talk") return { type, topic: "remark", words, by };
  if (type === "yes" || type === "no") {
    const found = code.commands.find((each) => each.type === "yes" || each.type === "no");
    const { slot, offer, kind, isServed } = question;
    if (slot?.expectation.expect === "yes_no" && offer === undefined)
      return { type: "set", slot: slot.name, value: type === "yes", words, by };
    if (offer === undefined && !isServed && kind !== "confirm" && kind !== "list") return undefined;
    if (type === "no") return { type, words, by };
    if (kind === "route" && typeof offer === "string") return { type: "start", flow: offer, with: [], words, by };
    if (kind !== "confirm")
      return found?.type === "no" || hasDenial(words, locale.language) ? undefined : { type, words, by };
    // Consent takes code's yes too, with no change, condition or denial.
    const isConsent = found?.type === "yes" && found.doubt !== "condition";
    return found?.type === "no" || code.commands.some((each) => "slot" in each && found === undefined)
      ? undefined
      : { type, words, by, ...(!isConsent && { doubt: "condition" as const }) };
  }
  const bare = BARE.find((each) => each === type);
  if (bare !== "ask") return bare && { type: bare, words, by };
  const found = code.commands.find((each) => each.type === "ask" && overlaps(each.words, words));
  return { type: bare, words, by, ...(found?.type === "ask" && found.answer && { answer: found.answer }) };
}

/** The model's sentence answers the turn's questions, if it keeps to the facts. Otherwise the files' own words stand. */
function withSentence(
  commands: readonly DialogCommand[],
  say: string,
  code: Reading,
  talk: Conversation,
  turn: PendingTurn,
): DialogCommand[] {
  const language = languageOf(say, talk.state.language, talk.script);
  const locale = { ...talk.locale, language };
  // The flow asks the questions.
  const sentences = sentencesOf(withoutMarkup(say), language)
    .filter((each) => !each.endsWith("?"))
    .slice(0, MOST_SENTENCES);
  const text = sentences.join(" ");
  if (!wordsOf(text).length || sentences.some((each) => claimedAction(each, language)) || commands.some(isDisclosure))
    return [...commands];
  const facts = factsOf(talk, passagesOf(turn));
  const [first, ...others] = commands.filter((each) => each.type === "ask");
  const isAnswer = isGrounded(text, turn.text, facts, locale, (fact) => languageOf(fact, language, talk.script));
  if (first)
    return isAnswer
      ? commands.flatMap((each) =>
          each === first ? { ...first, answer: text, by: "model" } : others.includes(each as never) ? [] : each,
        )
      : [...commands];
  if (!commands.length)
    return isAnswer && passagesOf(turn).length ? [{ type: "ask", answer: text, words: turn.text, by: "model" }] : [];
  // Small talk states nothing that could be checked, so it is not let near a question or a figure.
  const isChat = !code.commands.some(({ type }) => type === "ask") && inventedFigure(text, [], locale) === undefined;
  const chat = commands.findLast((each) => each.type === "small-talk");
  return commands.map((each) => (each === chat && isChat ? { ...each, reply: text, by: "model" } : each));
}
