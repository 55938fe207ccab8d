# Runs when the caller asks something that neither the knowledge nor the model can answer.
steps:
  - say:
      en: I am sorry, I do not have that information.
      es: Lo siento, no tengo esa información.
      ru: К сожалению, у меня нет таких сведений.
  - ask:
      en: Would you like to leave a message?
      es: ¿Quiere dejar un mensaje?
      ru: Хотите оставить сообщение?
    expect: yes_no
    into: wants_message
    always: true
    tries: 1
    failed:
      - done:
  - if: wants_message
    then:
      - run: take-message
