# Runs before a question is asked again. `attempt` counts the misses, and `hint` suits the kind of answer.
steps:
  - if: attempt == 1
    then:
      - say:
          en: Sorry, I did not catch that.
          es: Perdón, no le entendí.
          ru: Извините, не удалось разобрать.
    else:
      - say:
          en: Sorry, I still did not get it. {{ hint }}
          es: Perdón, sigo sin entender. {{ hint }}
          ru: Извините, снова не получилось разобрать. {{ hint }}
