# Runs when a `call` fails and has no `failed` of its own.
steps:
  - say:
      en: Sorry, I couldn't do that just now.
      es: Lo siento, no pude hacerlo en este momento.
      ru: Извините, сейчас это сделать не получилось.
  - handoff: callback
