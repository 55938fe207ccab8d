# Runs for `handoff: callback`. When it finishes, `phone` and whatever else was collected go to the inbox.
steps:
  - ask:
      en: What phone number should we call you back on?
      es: ¿A qué número de teléfono le devolvemos la llamada?
      ru: На какой номер вам перезвонить?
    expect: phone
    into: phone
    suggest: call.from
    closedQuestion:
      en: Shall we call you back on {{ option | spoken }}?
      es: ¿Le devolvemos la llamada al {{ option | spoken }}?
      ru: Перезвонить вам на номер {{ option | spoken }}?
    confirm: true
    tries: 2
    failed: []
  - if: phone or call.from
    then:
      - say:
          en: Someone will call you back.
          es: Alguien le devolverá la llamada.
          ru: Мы вам перезвоним.
    else:
      - say:
          en: Please call us again when you can.
          es: Por favor, llámenos de nuevo cuando pueda.
          ru: Пожалуйста, позвоните нам ещё раз, когда сможете.
  - done: callback
