# Runs when nobody takes a transfer that has no `failed` of its own.
steps:
  - say:
      en: I'm sorry, nobody can take the call right now.
      es: Lo siento, nadie puede atender la llamada en este momento.
      ru: К сожалению, сейчас никто не может ответить.
  - ask:
      en: Would you like to leave a message?
      es: ¿Quiere dejar un mensaje?
      ru: Хотите оставить сообщение?
    expect: yes_no
    into: wants_message
    always: true
    tries: 2
    failed:
      - handoff: callback
  - if: wants_message
    then:
      - handoff: message
