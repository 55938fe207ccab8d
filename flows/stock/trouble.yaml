# Runs when a service has failed once, before the agent picks up where it was.
steps:
  - say:
      en: Sorry, I had a technical problem.
      es: Lo siento, tuve un problema técnico.
      ru: Извините, произошёл технический сбой.
