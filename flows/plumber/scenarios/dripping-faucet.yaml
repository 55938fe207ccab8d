version: 1
name: A dripping faucet wakes nobody, and a question about the price is answered on the way
steps:
  - caller: my faucet is dripping
  - caller: "no"
  - caller: the bathroom faucet drips
  - agent: What is the address
  - caller: 14 Elm Street
  - caller: "yes"
  - caller: what does a call-out cost?
  - agent: Parts are extra. What is your name
  - caller: Ann Lee
  - caller: "yes"
  - agent: next working day
expect:
  outcome: lead
  inbox:
    - { kind: lead, text: the bathroom faucet drips, phone: "+12025550199" }
    - { kind: confirmation }
