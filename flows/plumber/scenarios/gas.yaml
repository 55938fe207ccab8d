version: 1
name: A smell of gas comes before any question
steps:
  - caller: there is no hot water
  - caller: wait, I smell gas
  - agent: Leave the building now
expect:
  outcome: gas
  inbox:
    - { kind: lead, text: smells gas }
