# Each language has different facts, in a list of questions, in prose and in a table. All of it is model-written.
name: Harbour Inn
timezone: America/New_York
languages: [en, es, ru]
knowledge: { en: en, es: es, ru: ru }
flows:
  main:
    steps:
      - say: { en: Hello., es: Hola., ru: Здравствуйте. }
