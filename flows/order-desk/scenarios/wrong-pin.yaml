version: 1
name: Three wrong PINs change nothing, and end in a callback
steps:
  - presses: "2"
  - presses: "48213"
  - presses: "1111"
  - presses: "2222"
  - presses: "3333"
  - agent: Shall we call you back
  - caller: "yes"
expect:
  not called: change_address
  inbox:
    - { kind: callback, slots: { order: "48213" } }
