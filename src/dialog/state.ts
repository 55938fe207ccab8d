// The dialog's state. It is never changed in place, so a draft costs nothing and dropping one loses nothing.
import type { Expectation, Option, Value } from "../language/types.ts";
import type { Errand } from "./errand.ts";
import type { AskStep, CallStep, Condition, JsonObject, SetStep, Step } from "./script.ts";
import type {
  Findings,
  InboxNote,
  ModelRequest,
  ModelToolCall,
  Outcome,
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
  /** A model's call and its result are one entry, so neither a cut nor a trim can part them. */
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
  | { type: "generate"; request: ModelRequest; fillers: readonly Speech[] }
  | { type: "read" | "write"; call: ToolCall; fillers: readonly Speech[]; isForModel?: true }
  | { type: "handoff"; note: number }
  /** The first is rung now, and the rest in turn if it is not taken. */
  | { type: "transfer"; requests: readonly TransferRequest[] }
  | { type: "end" }
  /** A template or a flow could not be run. */
  | { type: "fail"; cause: string };

export interface Turn {
  type: "turn";
  text: string;
  /** `text` is keypad digits. */
  keyed: boolean;
  /** How much of the agent the caller had heard when they began. */
  began: Position;
}

/** A caller's turn, as a step sees it. */
export interface Reply extends Turn {
  /** The question's essential words had been heard when the caller began. */
  answers: boolean;
  /** Set once the words have been looked up in the knowledge. */
  findings?: Findings;
}

export type Input =
  | { type: "start"; isRecorded?: boolean; errand?: Errand }
  | Turn
  /** No answer came. */
  | { type: "silence" }
  /** A voice was heard, but no words. */
  | { type: "unclear" }
  /** A service failed. After a failed voice the reply is said again. */
  | { type: "fault"; service: "recogniser" | "model" | "voice" }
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
  /** The question stands as it was last asked, and is not said again. */
  standing?: { heard: boolean; patient: boolean };
  /** The caller has given part of the answer, and the rest is asked for. */
  partial?: boolean;
  /** A router has run a flow, or a chat has begun. */
  served?: boolean;
  /** The flow that a router ran last. */
  lastFlow?: string;
  /** The question has been asked again in another language, at no cost in tries. */
  switched?: boolean;
  /** The write that has been read back. */
  proposed?: ToolCall;
  /** The words that are with the knowledge or the model. */
  unplaced?: Reply;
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
  /** Its sentences, those that were withheld included. */
  written?: number;
  /** None of its words are spoken: it can only call tools. */
  isMuted?: boolean;
  /** The facts that its words must keep to. */
  sources?: readonly string[];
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

export interface Frame {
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
  /** Words that narrow a slot down without filling it: "next week", "not mornings". */
  hints?: { readonly [slot: string]: string };
  /** Where each slot was filled, in order. */
  trail: readonly Filling[];
  redone: { readonly [slot: string]: number };
}

export interface Filling {
  slot: string;
  step: AskStep | CallStep | SetStep;
  stack: readonly Frame[];
  /** A write has used it, so the caller can no longer correct it in passing. */
  spent?: true;
}

export interface Write {
  call: Required<ToolCall>;
  taskId: number;
  result: ToolResult | null;
}

export interface Secret {
  value: Value;
  standIn: Value;
}

export interface DialogState {
  move: Move;
  language: string;
  /** Set on a call that the agent placed. */
  errand?: Errand;
  stack: readonly Frame[];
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
  secrets: readonly Secret[];
  /** For the inbox. */
  notes: readonly InboxNote[];
  /** The last router or chat: where a caller who stops the goodbye comes back to. */
  home: Pick<DialogState, "stack" | "task"> | null;
  /** The last turn, if it was a free answer, and where it was given. */
  openAnswer?: { text: string } & Pick<DialogState, "stack" | "task" | "writes">;
  /** What the last turn turned out to be. */
  lastTurn: "understood" | "corrected" | "misunderstood";
  counts: { sentences: number; tasks: number; giveUps: number; goodbyes: number };
}
