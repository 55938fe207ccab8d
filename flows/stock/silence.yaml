# Runs when a question gets no answer. `attempt` counts the silences in a row.
steps:
  - if: attempt < 3
    then:
      - say:
          en: Are you still there?
          es: ¿Sigue ahí?
          ru: Вы меня слышите?
    else:
      - say:
          en: I cannot hear you.
          es: No le escucho.
          ru: Вас не слышно.
      - handoff: callback
