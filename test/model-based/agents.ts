// The agents that the walk calls. Each puts one corner of the chart a few moves from the greeting.
import { agentOf } from "../stand-ins/agents.ts";

/** Short enough for a few frames of audio to reach each of them. */
const SETTINGS = {
  noiseProbeMs: 800,
  maxTurnMs: 2400,
  unfinishedSilenceMs: 1400,
  noInputMs: 2000,
  unclearVoiceMs: 600,
};

export const READ_BACK = "Shall I book the table for you?";
export const NOTICE = "This call is being recorded.";
export const FILLERS = {
  read: ["Let me look.", "I am still looking."],
  write: ["Let me save that.", "I am still saving."],
  model: ["Let me think.", "I am still thinking."],
};

const SHARED = `
phrases: { modelFiller: ${JSON.stringify(FILLERS.model)} }
tools:
  look: { effect: read, http: { url: "http://127.0.0.1/look" }, filler: ${JSON.stringify(FILLERS.read)} }
  book: { effect: write, http: { url: "http://127.0.0.1/book" }, filler: ${JSON.stringify(FILLERS.write)}, confirm: "${READ_BACK}" }
flows:
  goodbye: { steps: [say: Goodbye for now.] }
  arrange-callback: { steps: [say: Someone will call you back.] }
  take-message: { steps: [say: I have left a note.] }`;

/** `answers` are what its callers say, besides what any caller may. */
function agent(
  name,
  steps,
  { greeting, answers = [], settings = {}, services = "{}", isTyped = false, hasEmbeddings = false } = {},
) {
  const yaml = `
services: ${services}
settings: ${JSON.stringify({ ...SETTINGS, ...settings })}${SHARED}
  main:
    steps:${steps.replaceAll("\n", "\n  ")}`;
  const definition = agentOf(yaml);
  return {
    name,
    definition: { ...definition, script: { ...definition.script, hasEmbeddings } },
    greeting,
    answers,
    isTyped,
  };
}

export const AGENTS = [
  agent(
    "look-up",
    `
    - { ask: "Which day would suit you best?", expect: date, into: day }
    - { call: look }
    - say: We are open that day.`,
    {
      greeting: "Which day would suit you best?",
      answers: ["next Friday"],
      settings: { toolTimeoutMs: 4500 },
      hasEmbeddings: true,
    },
  ),
  agent(
    "booking",
    `
    - { call: book, declined: [call: look] }
    - say: Your table is booked.`,
    { greeting: READ_BACK, answers: ["yes please", "no thanks"] },
  ),
  agent(
    "chat",
    `
    - say: How can I help you today?
    - { chat: Help the caller., tools: [look] }`,
    {
      greeting: "How can I help you today?",
      answers: ["where is my parcel"],
      services: "{ llm: { provider: openai } }",
    },
  ),
  agent(
    "bad-line",
    `
    - { ask: "What is your two digit code?", expect: digits, length: 2, into: code }
    - { ask: "What is your other code?", expect: digits, length: 2, into: other }`,
    { greeting: "What is your two digit code?", answers: ["four two"], settings: { degradedAt: 1, giveUpAt: 2 } },
  ),
  agent(
    "crowded",
    `
    - { ask: "What is your two digit code?", expect: digits, length: 2, into: code }`,
    {
      greeting: "What is your two digit code?",
      answers: ["banana"],
      settings: { degradedAt: 1, crowdedAt: 0, giveUpAt: 2 },
    },
  ),
  agent(
    "handoff",
    `
    - { say: ${NOTICE}, protected: true }
    - run: take-message
    - handoff: callback`,
    { greeting: NOTICE },
  ),
  agent(
    "transfer",
    `
    - say: Let me put you through.
    - { handoff: transfer, to: "+12025550100", failed: [say: Nobody is there.] }`,
    { greeting: "Let me put you through." },
  ),
  agent(
    "typed",
    `
    - { ask: "Which day would suit you best?", expect: date, into: day }
    - { set: { broken: "{{ day | add_days: day }}" } }`,
    {
      greeting: "Which day would suit you best?",
      answers: ["next Friday"],
      settings: { maxCallMs: 9000 },
      isTyped: true,
    },
  ),
  agent(
    "typed chat",
    `
    - { chat: Help the caller. }`,
    {
      services: "{ llm: { provider: openai } }",
      settings: { faultsForgiven: 0, maxTurns: 1 },
      answers: ["where is my parcel"],
      isTyped: true,
    },
  ),
];
