# Runs when the caller asks for a moment. The agent then waits longer, without asking again.
steps:
  - say:
      en: Of course, take your time.
      es: Claro, tómese su tiempo.
      ru: Конечно, не торопитесь.
