# Runs when a question gets no answer. `attempt` counts the silences in a row.
steps:
  - if: attempt == 1
    then:
      - say:
          en: Are you still there?
          es: ¿Sigue ahí?
          ru: Вы меня слышите?
  - if: attempt == 2
    then:
      - say:
          en: Hello, can you hear me?
          es: Hola, ¿me escucha?
          ru: Алло, вы на линии?
  - if: attempt > 2
    then:
      - say:
          en: I can't hear you.
          es: No le escucho.
          ru: Вас не слышно.
      - handoff: callback
