# Runs when a question is out of tries or the line is hopeless. `attempt` counts the times that this has happened.
# A caller who wants neither offer goes back to the question.
steps:
  - say:
      en: I'm sorry, I'm having trouble with this.
      es: Lo siento, me está costando ayudarle.
      ru: Извините, у меня не получается вам помочь.
  - if: attempt > 1
    then:
      - handoff: callback
  - ask:
      en: Shall I have someone call you back?
      es: ¿Quiere que alguien le devuelva la llamada?
      ru: Хотите, чтобы вам перезвонили?
    expect: yes_no
    into: wants_callback
    always: true
    tries: 2
    failed:
      - handoff: callback
  - if: wants_callback
    then:
      - handoff: callback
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
