# yaml-language-server: $schema=../../schemas/flow.schema.json
description: A repair
examples:
  - I need a plumber
  - My faucet is dripping
  - I have a leak
  - The drain is clogged
  - The toilet keeps running
  - There is no hot water
  - I would like a quote
steps:
  - ask: Is water or sewage coming out that you cannot stop?
    expect: yes_no
    into: urgent
    # When in doubt, it is an emergency.
    failed:
      - set: { urgent: true }
  - if: urgent
    then:
      - run: emergency
    else:
      - ask: Tell me in a few words what needs fixing.
        expect: open_ended
        into: job
      - run: details
      - notify: "Repair at {{ address }}: {{ job }}"
      - sms: Northside Plumbing has your request for {{ address }}. We will call on the next working day.
      - say: Thank you. We will call you on the next working day to fix a time.
      - done: lead
