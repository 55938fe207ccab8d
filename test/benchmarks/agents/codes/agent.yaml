version: 1
name: Codes
timezone: UTC
flows:
  main:
    steps:
      - ask: Your code?
        expect: digits
        length: 4
        into: code
      - say: Thank you.
