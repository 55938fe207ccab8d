# yaml-language-server: $schema=../../schemas/flow.schema.json
# The router starts this flow when the caller says something like its description or examples.
description: Get a quote
examples:
  - I would like a quote
  - How much would a repair cost
  - My bike is broken
steps:
  - ask: What needs fixing?
    expect: open_ended
    into: job
  - ask: What is your name?
    expect: name
    into: name
  - ask: What is your phone number?
    expect: phone
    into: phone
    suggest: call.from
    confirm: true
  - say: Thank you, {{ name }}. We will call you with a price.
  - notify: "{{ name }} wants a quote: {{ job }}"
