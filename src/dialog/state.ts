// The dialog's state. It is never changed in place, so a draft costs nothing and dropping one loses nothing.
import type { Choice, Edit } from "../language/index.ts";
import type { Constraint, Expect, Expectation, Option, Value } from "../language/types.ts";
import type { DialogCommand, TurnReading } from "./commands/command.ts";
import type { OutboundCall } from "./outbound-call.ts";
import type { AskStep, CallStep, Condition, JsonObject, ListStep, SetStep, Step } from "./script.ts";
import type {
  ClauseMatch,
  Findings,
  InboxNote,
  ModelRequest,
  ModelToolCall,
  Outcome,
  SearchRequest,
  ToolCall,
  ToolResult,
  TransferRequest,
} from "./work.ts";

/** A place in all that the agent says on a call. */
export interface Position {
  sentenceId: number;
  chars: number;
}

export interface Speech {
  text: string;
  language: string;
}

export interface Sentence extends Speech {
  /** Counts from 1. */
  id: number;
  /** `protected` cannot be interrupted. An `outcome` is said again until it has been heard. */
  kind: "statement" | "protected" | "outcome" | "question";
}

export type HistoryEntry =
  | { role: "caller"; text: string }
  | ({ role: "agent"; cut?: true } & Sentence)
  /** An LLM's call and its result are one entry, so neither a cut nor a trim can part them. */
  | { role: "tool"; call: ModelToolCall; result: string };

/** What the dialog needs next. */
export type Move =
  | {
      type: "listen";
      expectation: Expectation;
      /** Words that began before this had been heard do not answer the question. */
      essential: Position;
      /** The caller asked for a moment. */
      patient: boolean;
      isPrivate?: true;
      /** The words go to the desktop assistant, whatever they are. */
      isRelay?: true;
    }
  | { type: "search"; request: SearchRequest }
  | { type: "generate"; request: ModelRequest; fillers: readonly Speech[] }
  | { type: "read" | "write"; call: ToolCall; fillers: readonly Speech[]; isForModel?: true }
  | { type: "handoff"; note: number }
  /** The first is rung now, and the rest in turn if it is not taken. */
  | { type: "transfer"; requests: readonly TransferRequest[] }
  | { type: "end" }
  /** A template or a flow could not be run. */
  | { type: "fail"; cause: string };

export interface TurnInput {
  type: "turn";
  text: string;
  /** `text` is keypad digits. */
  keyed: boolean;
  /** How much of the agent the caller had heard when they began. */
  began: Position;
}

/** A turn that is being read, while the search or the LLM is at work on it. */
export interface PendingTurn extends Pick<TurnInput, "text" | "keyed"> {
  /** The question's essential words had been heard when the caller began. */
  answers: boolean;
  /** What it followed, for "say that again". */
  lastReply: readonly Sentence[];
  /** It changed the language, which may be all that the caller wanted. */
  hasSwitched: boolean;
  /** Set once the search is over. */
  matches?: readonly ClauseMatch[];
}

export type Input =
  | { type: "start"; isRecorded?: boolean; outboundCall?: OutboundCall }
  | TurnInput
  /** No answer came. */
  | { type: "silence" }
  /** A voice was heard, but no words. */
  | { type: "unclear" }
  /** A service failed. After a TTS failure the reply is said again. */
  | { type: "fault"; service: "recogniser" | "model" | "voice" }
  | { type: "search.done"; matches: readonly ClauseMatch[] }
  /** The search or the LLM will not finish reading the turn, so what code has read stands. */
  | { type: "reading.abandoned" }
  | { type: "model.text"; text: string }
  | { type: "model.done"; toolCalls: readonly ModelToolCall[] }
  | { type: "tool.result"; result: ToolResult }
  | { type: "transfer.result"; wasTaken: boolean }
  | { type: "handoff.failed" };

export type LineHealth = "normal" | "degraded" | "hopeless";

/** What the dialog knows of the call around it. */
export interface Situation {
  callId: string;
  from: string | null;
  to: string | null;
  /** The business's local time, `YYYY-MM-DDTHH:MM`. */
  now: string;
  line: LineHealth;
}

/** How far the step in hand has got. It outlives an aside, and is forgotten when the step is done. */
export interface Progress {
  misses: number;
  silences: number;
  /** On a bad line, the turns that began before the question was heard. */
  talkedOver?: number;
  /** Values to put to the caller one by one: a read-back, or the readings of an unclear answer. */
  guesses?: readonly Value[];
  /** The value now on offer, and those already turned down. */
  offer?: Option;
  refused?: readonly Value[];
  /** A value that a `redo` proposes, and a day or time that was not to be had, whose neighbours are offered. */
  suggested?: Value;
  near?: Value;
  /** The question stands as it was last asked, and is not said again. */
  standing?: { heard: boolean; patient: boolean };
  /** Options or flows that the caller's words fit alike, to ask between. */
  choices?: readonly Value[];
  /** Words that were only part of an answer, and the rest is asked for. */
  partial?: string;
  /** The caller has just narrowed the options down, and whether they have been told that none is left. */
  narrowed?: "now" | "in vain";
  /** Questions and requests in a row that had to be declined. */
  declined?: number;
  /** What the caller told a router before it was clear which flow they wanted. */
  told?: string;
  /** How many members an `each` has been through. */
  round?: number;
  /** A router has run a flow, or a chat has begun. */
  served?: boolean;
  /** The caller has said yes to "anything else?", and may yet think better of it. */
  wantsMore?: boolean;
  /** The flow that a router ran last. */
  lastFlow?: string;
  /** The question has been asked again in another language, at no cost in tries. */
  switched?: boolean;
  /** How often a tool has asked for proof of who is calling. */
  refusals?: number;
  /** The write that has been read back. */
  proposed?: ToolCall;
  /** What the files hold on the last words of a chat. */
  passages?: Findings["passages"];
  model?: ModelLoop;
}

export interface ModelLoop {
  rounds: number;
  /** Text that is not yet a whole sentence. */
  buffer: string;
  sentences: number;
  /** The calls still to be run from the last round. */
  calls: readonly ModelToolCall[];
  wasEmpty: boolean;
}

/** What happens when a frame's steps run out. */
export type FrameKind =
  /** A branch or a sub-flow: the steps beneath go on. */
  | "block"
  /** A call's `failed`, `declined` or `unknown`: the task is left, so the success path never runs. */
  | "recovery"
  /** The start flow or a routed one: its slots are dropped. */
  | "task"
  /** A stock flow: the step beneath is taken up again. */
  | "aside"
  /** The agent says goodbye and hands the call over. */
  | "handoff"
  /** The agent hangs up. */
  | "farewell";

export interface StackFrame {
  kind: FrameKind;
  steps: readonly Step[];
  index: number;
  progress: Progress;
  /** Set when the steps are a whole flow. */
  flow?: string;
  /** Names that these steps can see besides the slots. */
  locals?: JsonObject;
  /** What chose this branch. */
  condition?: Condition;
  /** What a routed task gives back when it is done. */
  outer?: Task;
}

/** What belongs to one run of the start flow or of a routed flow. */
export interface Task {
  id: number;
  slots: JsonObject;
  /** Slots that the caller volunteered, and that no `ask` has looked at yet. */
  volunteered: readonly string[];
  /** What narrows each slot down without filling it. Templates read it as `wanted`. */
  wanted?: { readonly [slot: string]: Constraint };
  /** The readings of an unclear answer, until its `ask` is reached. */
  guesses?: { readonly [slot: string]: readonly Value[] };
  /** Slots that are to be "the same" as something that may not be known yet. */
  recalled?: readonly string[];
  /** The `day` and `time` of the booking that the caller spoke of as theirs. Templates read it as `existing`. */
  existing?: JsonObject;
  /** Who the request is for, if not for the caller: "father". */
  forWhom?: string;
  /** The things that a `several` question is to take, until each is clear, and whom each was for. */
  chosen?: { readonly [slot: string]: readonly Choice[] };
  guests?: readonly (string | null)[];
  /** Slots whose answer was turned down, so that none is assumed. */
  disputed?: readonly string[];
  /** Edits of a list that wait for a "which one?", and the line that was last touched. */
  unclear?: readonly Edit[];
  focus?: number;
  /** The places in `notes` of those that it has left for the owner, and of those that a correction has outdated. */
  noted?: readonly number[];
  outdated?: readonly number[];
  /** Where each slot was filled, in order. */
  trail: readonly Filling[];
  redone: { readonly [slot: string]: number };
}

export interface Filling {
  slot: string;
  step: AskStep | ListStep | CallStep | SetStep;
  stack: readonly StackFrame[];
  /** The task's notes until then. */
  noted?: readonly number[];
  /** The caller did not give it. */
  isAssumed?: boolean;
  /** A write has used it, so the caller can no longer correct it in passing. */
  spent?: true;
}

export interface Write {
  call: Required<ToolCall>;
  taskId: number;
  result: ToolResult | null;
}

/** A private answer, or one way in which it is written or said. */
export interface Secret {
  value: Value;
  standIn: Value;
  /** Set on the answer itself, so that it is known again in other words. */
  expect?: Expect;
  /** It came ahead of its question: the caller `named` it as the answer, or it only looks `alike`. */
  doubt?: "named" | "alike";
  /** What such words were read as. */
  means?: Value;
}

/** A command that waits for the flow to run on as far as it can. */
export interface Queued {
  command: DialogCommand;
  /** It waits for the flow in hand to be done, not only for its next question. */
  waitsForRouter: boolean;
}

/** A write's read-back, as one stretch of words for each of its values. */
export interface ReadBack {
  step: CallStep;
  taskId: number;
  said: readonly string[];
  /** Null for each that the caller has yet to hear as it now stands. */
  heard: readonly (string | null)[];
}

/** A moment that the dialog can go back to. */
export type Checkpoint = Pick<DialogState, "stack" | "task" | "writes" | "notes">;

export interface DialogState {
  move: Move;
  language: string;
  /** Set on a call that the agent placed. */
  outboundCall?: OutboundCall;
  stack: readonly StackFrame[];
  task: Task;
  history: readonly HistoryEntry[];
  /** All that was meant to be said since the caller's last turn, for "say that again". */
  reply: readonly Sentence[];
  /** Outcomes that were cut short. */
  owed: readonly Sentence[];
  /** How the last write went, until a sentence has said so. */
  untold: ToolResult["status"] | null;
  writes: readonly Write[];
  outcomes: readonly Outcome[];
  /** The outcomes that are nothing but telling the caller something, each with the sentence that begins to. */
  tellings?: readonly { outcome: number; sentence: Sentence }[];
  secrets: readonly Secret[];
  /** For the inbox. */
  notes: readonly InboxNote[];
  /** The last router or chat: where a caller who stops the goodbye comes back to. */
  home: Pick<DialogState, "stack" | "task"> | null;
  /** The last turn, if it was a free answer, and where it was given. */
  openAnswer?: { text: string } & Checkpoint;
  pending?: PendingTurn;
  /** How the last turn was read, with nothing private in it. */
  reading?: TurnReading;
  queue: readonly Queued[];
  readBack?: ReadBack;
  /** Where things stood before the last turn that changed a slot, and the slot if that was a correction. */
  undo?: Checkpoint & { corrected?: string };
  /** The last routed flow to have finished, as it stood at its end. */
  lastTask?: Task & Pick<DialogState, "stack"> & { flow: string };
  /** The answers that the last turn corrected, until the caller has heard them back. */
  changed?: readonly string[];
  /** What the last turn turned out to be. */
  lastTurn: "understood" | "corrected" | "misunderstood";
  counts: {
    sentences: number;
    tasks: number;
    giveUps: number;
    goodbyes: number;
    idleTurns: number;
    idleChecks: number;
  };
}
