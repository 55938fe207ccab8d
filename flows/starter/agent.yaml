# yaml-language-server: $schema=../../schemas/agent.schema.json
version: 1
name: Corner Bike Shop
timezone: America/New_York
region: US
hours:
  mon-fri: ["09:00-17:00"]

flows:
  # Answers the call.
  main:
    steps:
      - say: Corner Bike Shop.
      - ask: How can I help you?
        # `take-message` comes with Turno.
        route: [quote, take-message]
        again: Is there anything else?
  quote: quote.yaml
