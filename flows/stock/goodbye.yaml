# The last flow of a call. When it runs out, the agent hangs up. `thanked` is true if the caller has just said thanks.
steps:
  - if: thanked
    then:
      - say:
          en: You're welcome.
          es: De nada.
          ru: Пожалуйста.
  - if: call.outbound
    then:
      - say:
          en: Thank you for your time. Goodbye.
          es: Gracias por su tiempo. Hasta luego.
          ru: Спасибо за уделённое время. До свидания.
    else:
      - say:
          en: Thank you for calling. Goodbye.
          es: Gracias por llamar. Hasta luego.
          ru: Спасибо за звонок. До свидания.
