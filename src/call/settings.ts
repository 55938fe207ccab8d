/** Every figure that the statechart weighs. An agent changes them under `settings`. */
export const DEFAULT_SETTINGS = {
  // The silence that ends a caller's turn, in audio time.
  /** After a yes-or-no question. */
  yesNoSilenceMs: 450,
  /** After a question with a short answer, and after a barge-in. */
  shortValueSilenceMs: 700,
  /** After an open question. */
  openEndedSilenceMs: 1000,
  /** After a question for digits. */
  digitsSilenceMs: 1200,
  /** When the words are already a whole answer of the expected type. */
  completeSilenceMs: 300,
  /** When the words trail off, or a number is short of its length. */
  unfinishedSilenceMs: 2500,

  // Transcription, in audio time.
  /** The pause at which the words so far are transcribed and a reply is prepared. */
  pauseMs: 90,
  /** How much sound over the agent's speech is gathered before it is transcribed. */
  overlapProbeMs: 250,
  /** How much unbroken sound is gathered before it is transcribed, to tell noise from talk. */
  noiseProbeMs: 2000,
  /** A voice this long that yields no words is asked to repeat. */
  unclearVoiceMs: 400,
  /** The longest turn: past it the agent answers what it has. */
  maxTurnMs: 28_000,

  // Manners, in wall-clock time.
  /** How long a question waits for an answer. */
  noInputMs: 7000,
  /** The same, after "hold on". */
  holdMs: 30_000,
  /** The wait for the next key. */
  keyMs: 3000,
  /** How long a tool runs before a filler covers it. */
  toolFillerMs: 150,
  /** How long a model stays quiet before a filler covers it. */
  modelFillerMs: 1500,
  /** The longest silence between fillers. */
  fillerRepeatMs: 4000,
  /** The agent's volume, from 0 to 1, while it finds out what an overlapping sound is. */
  overlapVolume: 0.5,

  // Deadlines, in wall-clock time.
  /** For one transcription. */
  transcriptTimeoutMs: 6000,
  /** For the model's first word, and for each next one. */
  modelTimeoutMs: 6000,
  /** For a tool that sets no `timeoutMs`. */
  toolTimeoutMs: 15_000,
  /** For a sentence's first audio, and for each next word to be played. */
  speechTimeoutMs: 5000,
  /** For the line to open, for its audio to go on arriving, and for a handoff to be stored. */
  lineTimeoutMs: 10_000,
  /** For the whole call. */
  maxCallMs: 3_600_000,

  // Line health: a collision or a misunderstanding adds one trouble, and a clean turn takes one away.
  /** The troubles at which the line counts as degraded. It recovers at none. */
  degradedAt: 3,
  /** The troubles at which the agent offers a message or a callback. */
  giveUpAt: 7,
  /** How many service faults in a row are apologised for before the call is ended. */
  faultsForgiven: 1,
};

export type Settings = typeof DEFAULT_SETTINGS;
