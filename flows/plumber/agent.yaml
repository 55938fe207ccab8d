# yaml-language-server: $schema=../../schemas/agent.schema.json
# The after-hours line of a made-up plumber: it sorts the urgent from the rest, and wakes somebody only for the urgent.
version: 1
name: Northside Plumbing
numbers: ["+12025550110"]
timezone: America/Chicago
region: US
hours:
  mon-fri: ["08:00-17:00"]
knowledge: [faq.md]
keep: [name, phone, address]

flows:
  main:
    steps:
      - if: open
        then:
          - say: Northside Plumbing. We are all out on jobs.
        else:
          - say: Northside Plumbing. The office is closed.
      - ask: What is the trouble?
        route: [emergency, repair, take-message]
        again: Is there anything else?
        # Whatever the trouble is called, the triage can still sort it.
        tries: 2
        failed:
          - run: repair
  emergency: emergency.yaml
  repair: repair.yaml
  details:
    steps:
      - ask: What is the address?
        expect: address
        into: address
        confirm: true
      - ask: What is your name?
        expect: name
        into: name
        failed: []
      - ask: What number can we reach you on?
        expect: phone
        into: phone
        suggest: call.from
        closedQuestion: Can we reach you on {{ option | spoken }}?
        confirm: true
  gas:
    description: A smell of gas
    anytime: true
    examples:
      - I smell gas
      - There is a gas leak
      - It smells like rotten eggs
    steps:
      - notify: The caller smells gas, and was told to leave and call 911.
      - say: Leave the building now, and do not touch any switch. Once you are outside, call nine one one.
        protected: true
      - end: gas
  person:
    steps:
      - say: At this hour I can reach a plumber only for an emergency.
      - run: repair
