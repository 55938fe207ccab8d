# yaml-language-server: $schema=../../../schemas/scenario.schema.json
version: 1
name: A whole order in one turn
steps:
  - caller: Two large pepperonis, no mushrooms on one, and three Cokes
  - agent: Anything else?
  - caller: That's all
  - caller: Dana Reyes
  - agent: Shall I send it to the kitchen?
  - caller: Yes, please
  - agent: ready to pick up
expect:
  outcome: ordered
  called: { tool: place_order, with: { total: 41.5, name: Dana Reyes } }
