// What can be told from outside the engine: what the caller did, and what crossed the ports.
import { open, SENTENCE_MS } from "./ports.ts";
import { FRAME_MS, halfOf } from "./world.ts";

function wordsHeardOf({ text, playedMs }) {
  return playedMs === SENTENCE_MS ? text : text.slice(0, playedMs ? halfOf(text) : 0);
}

/** The view of a call after `moves`, given the view before the last of them. */
export function observe(call, agent, moves, before) {
  const { ports } = call;
  const spoken = [...new Set(ports.pieces.map(({ sentence }) => sentence))];
  const audio = moves.filter(({ verb }) => verb === "audio");
  const sounds = audio.slice(
    audio.findIndex(({ isSound }) => isSound),
    audio.findLastIndex(({ isSound }) => isSound) + 1,
  );
  const wasBargeIn = ports.clears > before?.counts.clears && /transcribe|press/.test(moves.at(-1).verb);
  const states = ports.journal.findLast(({ kind }) => kind === "state")?.body.active ?? ["connecting"];
  return {
    agent,
    moves,
    move: moves.at(-1),
    before,
    ports,
    isIn: (name) => states.some((state) => state.split(".").includes(name)),

    // The caller.
    isSounding: audio.at(-1)?.isSound === true,
    /** From the start of their first sound to the end of their last. */
    soundMs: sounds.reduce((sum, { frames }) => sum + frames * FRAME_MS, 0),
    hasLeft: moves.some(({ verb }) => verb === "leave"),

    // The agent's speech.
    /** The text of the sentence in the caller's ear. */
    audible: ports.earpiece.find(({ sentence }) => sentence)?.sentence.text,
    /** Of each sentence that has been sent, the words that were played. */
    heard: [...call.read, ...spoken.map(wordsHeardOf).filter(Boolean)],
    spoken,
    /** The sentences that had been asked for when the caller last stopped the agent. */
    dropped: wasBargeIn ? ports.sentences.slice(0, before.counts.sentences) : (before?.dropped ?? []),
    /** The sentences that began to be sent in this step, and all the audio that was. */
    begun: spoken.slice(before?.spoken.length),
    sent: ports.pieces.slice(before?.counts.pieces),

    // The rest.
    newToolCalls: ports.toolCalls.slice(before?.counts.toolCalls),
    isTranscribing: open(ports.transcriptions).length > 0,
    counts: {
      pieces: ports.pieces.length,
      clears: ports.clears,
      hangUps: ports.hangUps,
      sentences: ports.sentences.length,
      toolCalls: ports.toolCalls.length,
      generations: ports.generations.length,
      notes: ports.notes.length,
    },
    timers: call.clock.pending,
  };
}
