# Runs when the caller asks for a person.
steps:
  - say:
      en: I can't put you through, but I can take a message.
      es: No puedo comunicarle con alguien, pero puedo tomar un mensaje.
      ru: Я не могу соединить вас с сотрудником, но могу принять сообщение.
  - handoff: message
