// An agent with the flows that callers' everyday words are about: to book, move, cancel and join.
import { chat } from "./virtual-call.ts";

export const SALON = `
tools:
  free: { effect: read, parameters: { day: { type: string }, after: { type: string, default: "" } }, http: { url: "http://127.0.0.1/free" } }
  book: { effect: write, parameters: { day: { type: string }, time: { type: string } }, http: { url: "http://127.0.0.1/book" } }
  move: { effect: write, parameters: { day: { type: string }, time: { type: string } }, http: { url: "http://127.0.0.1/move" } }
  cancel: { effect: write, http: { url: "http://127.0.0.1/cancel" }, confirm: Shall I cancel your visit? }
flows:
  main:
    steps:
      - { ask: How can I help?, route: [book, move, cancel, newsletter, take-message], again: Anything else? }
  book:
    description: Book an appointment
    examples: [I'd like to book, I need an appointment]
    steps:
      - ask: What would you like done?
        into: service
        options: [{ value: cut, label: haircut }, { value: roots, label: root color }, { value: full, label: full color }]
      - ask: With whom?
        into: stylist
        options: [{ value: maria, label: Maria }, { value: jake, label: Jake }, { value: priya, label: Priya }]
      - { ask: Which day?, expect: date, into: day, valid: day >= today, invalid: That day has passed. }
      - { call: free, with: { day: "{{ day }}", after: "{{ wanted.time.from }}" }, into: free }
      - { ask: "I have {{ free.times | spoken }}. What time?", expect: time, options: free.times, into: time }
      - { ask: What is your name?, expect: name, into: name }
      - call: book
        with: { day: "{{ day }}", time: "{{ time }}" }
        confirm: That's {{ day | spoken }} at {{ time | spoken }}, for {{ name }}. Shall I book it?
      - say: You're booked.
      - done: booked
  move:
    description: Move an appointment
    examples: [I need to reschedule]
    steps:
      - { if: existing.day, then: [{ say: "That's the one on {{ existing.day | spoken }}." }] }
      - { ask: Which day instead?, expect: date, into: day }
      - { ask: At what time?, expect: time, into: time }
      - call: move
        with: { day: "{{ day }}", time: "{{ time }}" }
        confirm: Shall I move it to {{ day | spoken }} at {{ time | spoken }}?
      - say: It's moved.
      - done: moved
  cancel:
    description: Cancel an appointment
    steps: [{ call: cancel }, { say: It's cancelled. }, { done: cancelled }]
  newsletter:
    description: Sign up for the newsletter
    examples: [I want to join the newsletter]
    steps: [{ ask: What's your e-mail?, expect: email, into: email }]
  reminder:
    outbound: {}
    steps: [{ ask: Can you still come?, expect: yes_no, into: coming }, { say: Noted. }]
`;

const FACTS = [
  [/park/i, "Parking is not free."],
  [/(much|cost).*haircut|haircut.*(much|cost)/i, "A haircut is forty dollars."],
  [/short hair/i, "Priya is best with short hair."],
];

export function knowledge(question) {
  const answer = FACTS.find(([pattern]) => pattern.test(question))?.[1] ?? null;
  return { answer, passages: answer ? [{ text: answer, source: "faq.md" }] : [] };
}

export const tools = { free: () => ({ value: { times: ["09:30", "10:00", "14:00", "16:00", "16:30", "17:30"] } }) };

export const salon = (options, settings = "") => chat(settings + SALON, { tools, knowledge, ...options });
