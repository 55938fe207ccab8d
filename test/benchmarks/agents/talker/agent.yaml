version: 1
name: Talker
timezone: UTC
flows:
  main:
    steps:
      - say: We do cleanings, fillings and crowns, and we see children on most afternoons of the week.
      - say: Our rooms are on the second floor, above the chemist, and there is a lift at the back of the building.
      - ask: What can I do for you?
        expect: open_ended
        into: wish
