# Runs when the caller takes back a write that has just succeeded.
steps:
  - ask:
      en: That's already gone through, and I can't undo it. Would you like to leave a message about it?
      es: Eso ya quedó hecho y no puedo deshacerlo. ¿Quiere dejar un mensaje al respecto?
      ru: Это уже сделано, и отменить я не могу. Хотите оставить об этом сообщение?
    expect: yes_no
    into: wants_message
    always: true
    tries: 2
    failed:
      - handoff: callback
  - if: wants_message
    then:
      - handoff: message
