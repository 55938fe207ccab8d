// Typed calls through the runtime that `turno serve` opens, and so into a real store.
import { onTestFinished } from "vitest";
import { answerCall, clockFor, openRuntime } from "../../src/app/agent-runtime.ts";
import { TypedLine } from "../../src/media/lines/typed.ts";
import { testStore } from "../adapters/store/fixtures.ts";

export const ANA = "+12025550142";

export const STUDIO = `
hours: { mon-sun: ["09:00-18:00"] }
calendar: { kinds: { cut: { minutes: 30 } } }
tools:
  book: { calendar: book }
  pay: { effect: write, function: true, parameters: { pin: { type: string } } }
flows:
  main:
    steps:
      - { ask: How can I help?, route: [book, pay, take-message], again: Anything else? }
  book:
    description: Book a haircut
    examples: [I need a haircut]
    steps:
      - { ask: Which day?, expect: date, into: day }
      - { ask: What is your name?, expect: name, into: name }
      - call: book
        with: { day: "{{ day }}", time: "10:00", kind: cut, name: "{{ name }}", phone: "{{ call.from }}" }
        confirm: Shall I book it?
      - say: It is booked.
      - done: booked
  pay:
    description: Pay a bill
    examples: [I want to pay]
    steps:
      - { ask: What is your PIN?, expect: digits, length: 4, into: pin, private: true }
      - { ask: What is your number?, expect: phone, into: phone, private: true }
      - { call: pay, with: { pin: "{{ pin }}" }, confirm: Shall I take the payment? }
      - notify: Paid with {{ pin }}
  survey:
    outbound: { needs: { item: text } }
    steps: [{ say: "How is your {{ item }}?" }]
`;

export const booking = (day = "Thursday") => ["I need a haircut", day, "Ana Torres", "yes"];
export const HALF_A_BOOKING = booking().slice(0, 2);
export const QUESTION = "Do you sell gift cards?";

/** `ring(turns)` types them, hangs up and gives the stored call. It is a phone call from Ana, unless told otherwise. */
export async function answering(agent, { data, now = "2026-03-02T09:00", pay = () => ({}), ...custom } = {}) {
  const opened = await testStore(data);
  const { store, log, env } = opened;
  const runtime = await openRuntime(agent, store, clockFor(agent, now), log, { env, tools: { pay }, ...custom });
  onTestFinished(runtime.close);
  await runtime.search.ready;

  async function ring(turns, party = {}) {
    const line = new TypedLine();
    const call = answerCall(runtime, line, { line: "twilio", from: ANA, to: null, ...party });
    await call.untilListening();
    for (const turn of turns) {
      const turnId = call.context.turn.id;
      line.take(turn);
      await call.untilListening(turnId);
    }
    line.leave();
    await call.ended;
    return store.readCall(call.context.callId);
  }
  return { ...opened, runtime, ring };
}
