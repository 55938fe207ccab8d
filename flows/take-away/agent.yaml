# yaml-language-server: $schema=../../schemas/agent.schema.json
# The order line of a made-up pizzeria. Its orders go to the inbox: give it `notify` to have them texted or posted.
version: 1
name: Pronto Pizza
numbers: ["+12025550130"]
timezone: America/New_York
region: US
hours:
  mon-sun: ["11:00-22:00"]
knowledge: [faq.md]
keep: [name]

tools:
  place_order:
    description: Send an order to the kitchen.
    # To send it to a till instead, replace this with `http`. The items arrive as JSON.
    inbox: true
    parameters: { items: { type: array }, total: { type: number }, name: { type: string } }
    examples:
      - reply: {}

flows:
  main:
    steps:
      - say: Pronto Pizza.
      - ask: What can I do for you?
        route: [order, take-message]
        again: Is there anything else?
  order: order.yaml
  total:
    description: The order so far, and its total
    anytime: true
    examples:
      - What's my total
      - How much is that altogether
      - How much does it come to
      - What am I at so far
      - Read my order back to me
    steps:
      - if: items.size > 0
        then:
          - say: >-
              So far I have {{ items | spoken }}. It comes to ${{ items | sum: "price" | money }}.
        else:
          - say: There's nothing on your order yet.
