version: 1
name: Chat
timezone: UTC
services:
  llm: { provider: openai }
flows:
  main:
    steps:
      - say: How can I help you?
      - chat: Help the caller.
