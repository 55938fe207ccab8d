version: 1
name: The status of an order, by keypad alone
steps:
  - presses: "1"
  - agent: What is the order number
  - presses: "51877"
  - agent: It should reach you in one day
expect:
  outcome: status
