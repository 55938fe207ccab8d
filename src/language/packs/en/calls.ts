import type { CallWords } from "../../calls.ts";

export const calls: CallWords = {
  accent: "en-US",
  voices: { espeak: "en-us", piper: "en_US-ljspeech-medium", kokoro: "af_heart" },
  typicalSpelling: /[wk]|th|sh|ph|ss|^s[cpt]|(?:ing|ed|[bcfgmpty])$/,
  cutOff: "Sorry, we have been cut off. Please call again.",
  howToAccept: "To take the call, press 1.",
  prompts: {
    digitsExample: "Two, one, eight, seven, zero, four. And yours?",
    digits: ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"],
    weekdays: ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"],
    interruptions: ["stop", "wait", "no"],
  },
  caller: {
    yes: ["Yes.", "Yes, please.", "Yeah.", "That's right."],
    no: ["No.", "No, that's wrong."],
    hesitations: ["I was thinking of the, um", "Well, what I want is, uh"],
    corrections: ["No, sorry,", "Sorry, I meant", "Actually,"],
    backchannels: ["Mm-hm.", "Uh-huh."],
    checkIn: "Hello?",
    nonsense: ["Purple monkeys dance badly.", "My cat sat down."],
    requests: [
      ["Could you repeat that?", "words"],
      ["Hold on a second.", "hold"],
      ["Never mind.", "words"],
      ["Let me talk to a person.", "words"],
      ["Goodbye.", "words"],
      ["Stop.", "words"],
      ["Wait!", "hold"],
    ],
    interruption: "Wait, something else matters here.",
    nothingElse: "No, that's all.",
    names: ["Ann Lee", "Sam Reed", "Priya Nair"],
    subject: "It concerns reference",
  },
};
