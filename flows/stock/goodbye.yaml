# The last flow of a call. When it runs out, the agent hangs up.
steps:
  - say:
      en: Thank you for calling. Goodbye.
      es: Gracias por llamar. Hasta luego.
      ru: Спасибо за звонок. До свидания.
