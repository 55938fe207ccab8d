# Runs before a question is asked again. `attempt` counts the misses, and `hint` suits the kind of answer.
# `caught` is true if the words were heard, and only their meaning was not clear.
steps:
  - if: attempt > 1
    then:
      - say:
          en: Sorry, I still didn't get it. {{ hint }}
          es: Perdón, sigo sin entender. {{ hint }}
          ru: Извините, снова не получилось разобрать. {{ hint }}
      - done:
  - if: caught
    then:
      - say:
          en: Sorry, I'm not sure I follow.
          es: Perdón, no sé si le entiendo.
          ru: Извините, не совсем понимаю.
    else:
      - say:
          en: Sorry, I didn't catch that.
          es: Perdón, no le escuché bien.
          ru: Извините, не удалось разобрать.
