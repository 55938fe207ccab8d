# Runs when whoever picks up a call by the agent is not the one it wanted. The agent then hangs up, and tells the owner.
steps:
  - say:
      en: Sorry to have troubled you. Goodbye.
      es: Disculpe la molestia. Hasta luego.
      ru: Извините за беспокойство. До свидания.
