// Faults of the engine that the walk has found. Each has a test that fails once it is fixed: then delete its entry.

export const KNOWN_BUGS = [
  {
    name: "audio that stops in mid-sound holds the floor until the longest call is over",
    breaks: "a call that is left alone ends by itself",
    explains: (now) => now.isSounding,
    agent: "look-up",
    moves: [
      "the line opens",
      'the voice renders "Which day would suit you best?"',
      'the caller hears "Which day would suit you best?"',
      "the caller makes a sound for 200 ms",
    ],
  },
  {
    name: "a protected sentence that stalls while the caller has the floor is never given up",
    breaks: "a call that is left alone ends by itself",
    explains: (now) => now.isIn("overlap"),
    agent: "handoff",
    moves: ["the line opens", 'the voice renders "This call is being recorded."', "the caller presses 1"],
  },
  {
    name: "a question is not asked again when the words that stopped it turn out to be a backchannel",
    breaks: "the agent listens only after a question that was heard to its end",
    explains: (now) => now.dropped.length > 0 && now.moves.some(({ meaning }) => /backchannel|echo/.test(meaning)),
    agent: "look-up",
    moves: [
      "the line opens",
      'the voice renders "Which day would suit you best?"',
      "the caller makes a sound for 200 ms",
      "the caller makes a sound for 200 ms",
      'the sound up to 600 ms was "I was wondering about the"',
      "the caller makes a sound for 200 ms",
      "the caller is silent for 200 ms",
      'the sound up to 800 ms was "mm-hm"',
    ],
  },
  {
    name: "a goodbye that fails twice counts as said, so the call ends with no apology",
    breaks: "the agent hangs up only after its last words, unless they cannot be played",
    explains: (now) => now.moves.some(({ verb, fails }) => verb === "render" && fails),
    agent: "handoff",
    moves: [
      "the line opens",
      'the voice fails on "This call is being recorded."',
      'the voice fails on "This call is being recorded."',
      "note 1 is stored",
    ],
  },
];
