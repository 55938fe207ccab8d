# yaml-language-server: $schema=../../../schemas/scenario.schema.json
version: 1
name: A side question, and a change at the read-back
steps:
  - caller: I'd like to place an order
  - caller: A veggie pizza and two Cokes
  - agent: What size for the veggie?
  - caller: Medium. And do you deliver?
  - agent: every order is for pickup
  - caller: That's all
  - caller: Dana Reyes
  - agent: Shall I send it to the kitchen?
  - caller: Actually, take off the Cokes
  - agent: Shall I send it to the kitchen?
  - caller: Yes
expect:
  outcome: ordered
  called: { tool: place_order, with: { total: 14 } }
