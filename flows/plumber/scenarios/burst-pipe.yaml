version: 1
name: A burst pipe at night reaches the second plumber on call
now: 2026-03-02T23:30
transfers: [unanswered, taken]
steps:
  - agent: The office is closed
  - caller: a pipe has burst in my kitchen
  - agent: turn off the main valve
  - caller: it's 14 Elm Street
  - caller: "yes"
  - caller: Ann Lee
  - caller: "yes"
  - agent: putting you through
  - pauses: 40 s
expect:
  reason: transferred
  inbox:
    - { kind: lead, name: Ann Lee, text: Emergency at 14 Elm Street }
