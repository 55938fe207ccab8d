import type { DialogCommand, Reading } from "../commands/command.ts";
import type { Conversation } from "../conversation.ts";
import type { PendingTurn } from "../state.ts";
import type { Scene } from "../understand/scene.ts";
import { commandsOf, isTwin, overlaps, plain } from "./commands.ts";
import { isDisclosure, withSentence } from "./sentence.ts";
import type { Proposal } from "./values.ts";

const MOST_COMMANDS = 12;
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

/** What answers the question in hand comes first, as it does in code's reading. */
function inOrderSaid(commands: readonly DialogCommand[], text: string): DialogCommand[] {
  const placeOf = (command: DialogCommand) =>
    "slot" in command || ["yes", "no", "drop"].includes(command.type) ? -1 : plain(text).indexOf(plain(command.words));
  return commands.toSorted((a, b) => placeOf(a) - placeOf(b));
}
