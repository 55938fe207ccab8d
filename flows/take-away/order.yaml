# yaml-language-server: $schema=../../schemas/flow.schema.json
description: Place an order
examples:
  - I'd like to place an order
  - Can I order some food
  - I want a pizza
  - An order for pickup
steps:
  # Takes "two large pepperonis, no mushrooms on one, and three Cokes" in one turn, and changes to it at any later question.
  - ask: What would you like?
    into: items
    many: true
    options:
      - { value: margherita, counted: [margherita pizza, margherita pizzas], examples: [cheese pizza, plain pizza], price: { small: 9, medium: 12, large: 15 } }
      - { value: pepperoni, counted: [pepperoni pizza, pepperoni pizzas], price: { small: 11, medium: 14, large: 17 } }
      - { value: veggie, counted: [veggie pizza, veggie pizzas], examples: [vegetarian pizza], price: { small: 11, medium: 14, large: 17 } }
      - { value: garlic-bread, counted: [garlic bread, garlic breads], price: 4.5 }
      - { value: salad, counted: [green salad, green salads], price: 6 }
      - { value: coke, counted: [Coke, Cokes], examples: [cola], price: 2.5 }
      - { value: diet-coke, counted: [Diet Coke, Diet Cokes], price: 2.5 }
      - { value: water, counted: [bottle of water, bottles of water], examples: [water], price: 1.5 }
    fields:
      size:
        for: [margherita, pepperoni, veggie]
        options: [small, medium, large]
        ask: What size for the {{ item.item }}? Small, medium or large?
      toppings:
        for: [margherita, pepperoni, veggie]
        many: true
        options:
          - { value: mushrooms, price: 1 }
          - { value: olives, price: 1 }
          - { value: onions, price: 1 }
          - { value: peppers, price: 1 }
          - { value: cheese, price: 1.5 }
    again: Anything else?
  - set: { total: "{{ items | sum: 'price' | round: 2 }}" }
  - ask: What name is it for?
    expect: name
    into: name
  - call: place_order
    with: { items: "{{ items }}", total: "{{ total }}", name: "{{ name }}" }
    confirm: That's {{ items | spoken }}, for {{ name }}. It comes to ${{ total | money }}. Shall I send it to the kitchen?
    declined:
      - ask: Shall I change the order or the name, leave it as it is, or cancel it?
        into: change
        always: true
        options:
          - { value: items, label: to change the order, examples: [order, food] }
          - { value: name, label: to change the name, examples: [name] }
          - { value: nothing, label: to leave it as it is, examples: [as it is, leave it, send it, go ahead, nothing] }
          - { value: cancel, label: to cancel it, examples: [cancel] }
      - { if: change == "items", then: [{ redo: items }] }
      - { if: change == "name", then: [{ redo: name }] }
      - { if: change == "nothing", then: [{ redo: total }] }
      - say: All right, I haven't ordered anything.
  - say: It'll be ready to pick up in twenty minutes.
  - done: ordered
