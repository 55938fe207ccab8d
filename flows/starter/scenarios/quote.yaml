# yaml-language-server: $schema=../../../schemas/scenario.schema.json
version: 1
name: A request for a quote reaches the inbox
steps:
  - caller: I would like a quote
  - agent: What needs fixing
  - caller: the back brake squeaks
  - caller: Ann Lee
  - caller: "yes"
  - agent: We will call you with a price
  - caller: no thanks
expect:
  inbox:
    - { kind: lead, name: Ann Lee, phone: "+12025550199", text: the back brake squeaks }
