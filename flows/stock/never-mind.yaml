# Runs after the caller has dropped what they were doing.
steps:
  - say:
      en: No problem.
      es: No hay problema.
      ru: Хорошо, ничего страшного.
