version: 1
name: The address changes after a wrong PIN and then the right one
steps:
  - caller: I need to change the delivery address
  - caller: four eight two one three
  - presses: "1111"
  - agent: That PIN does not match
  - caller: seven three one nine
  - caller: 9 Harbor Road
  - agent: Shall I change it
  - caller: "yes"
  - agent: The address is changed
expect:
  called: { tool: change_address, with: { order: "48213", address: 9 Harbor Road }, times: 1 }
