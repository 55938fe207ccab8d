version: 1
name: When no plumber picks up, the caller comes back and leaves a message
now: 2026-03-02T23:30
steps:
  - caller: I have a leak
  - agent: that you cannot stop
  - caller: "yes"
  - caller: 14 Elm Street
  - caller: "yes"
  - caller: Ann Lee
  - caller: "yes"
  - agent: nobody can take the call
  - caller: yes please
  - caller: the valve is stuck
  - agent: pass your message on
expect:
  inbox:
    - { kind: lead }
    - { kind: message, text: the valve is stuck }
