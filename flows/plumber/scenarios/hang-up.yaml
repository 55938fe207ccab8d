version: 1
name: A caller who hangs up half-way is not lost
steps:
  - caller: my basement is flooding
  - caller: 14 Elm Street
  - caller: "yes"
  - hangs up
expect:
  inbox:
    - { kind: callback, phone: "+12025550199", slots: { address: 14 Elm Street } }
