# yaml-language-server: $schema=../../schemas/flow.schema.json
description: An emergency
examples:
  - It is an emergency
  - A pipe has burst
  - My basement is flooding
  - Water is pouring through the ceiling
  - There is water everywhere
  - Sewage is backing up
  - We have no water at all
steps:
  - say: If water is running, turn off the main valve. It is usually by the meter.
  - run: details
  # The owner hears of it even if nobody picks up.
  - notify: Emergency at {{ address }}.
  - say: I am putting you through to the plumber on call.
  - handoff: transfer
    to: ["+12025550111", "+12025550112"]
    ringMs: 20000
    whisper: >-
      Emergency call from {{ name | default: "a customer" }}, at {{ address }}.
