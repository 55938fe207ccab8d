# Runs when the caller asks something that neither the knowledge nor the model can answer, or asks for something that
# no flow does. `was_question` tells the two apart, and `may_offer` is false in the middle of another request.
steps:
  - if: was_question
    then:
      - say:
          en: I'm sorry, I don't have that information.
          es: Lo siento, no tengo esa información.
          ru: К сожалению, у меня нет таких сведений.
    else:
      - say:
          en: I'm sorry, I can't help with that.
          es: Lo siento, con eso no le puedo ayudar.
          ru: К сожалению, с этим я помочь не могу.
  - if: may_offer
    then:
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
