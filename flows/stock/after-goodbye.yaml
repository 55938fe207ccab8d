# Runs when the caller stops the goodbye and there is no router or chat to go back to.
steps:
  - ask:
      en: Would you like to leave a message before you go?
      es: ¿Quiere dejar un mensaje antes de colgar?
      ru: Хотите напоследок оставить сообщение?
    expect: yes_no
    into: wants_message
    always: true
    tries: 2
    failed: []
  - if: wants_message
    then:
      - handoff: message
