# yaml-language-server: $schema=../../schemas/flow.schema.json
description:
  en: Book a visit
  es: Hacer una cita
examples:
  en:
    - I need an appointment
    - I would like to book a visit
    - Can I see the dentist
    - I need a cleaning
    - I need a checkup
    - I have a toothache
    - My tooth hurts
    - Do you have anything available
  es:
    - Necesito una cita
    - Quiero agendar una consulta
    - Quiero ver al dentista
    - Necesito una limpieza
    - Necesito una revisión
    - Me duele una muela
    - Tienen algo disponible
steps:
  - ask:
      en: What day works for you?
      es: ¿Qué día le conviene?
    expect: date
    into: day
    valid: day >= today
    invalid:
      en: That day has passed.
      es: Ese día ya pasó.
  - call: free_times
    with: { day: "{{ day }}" }
    into: free
  - if: free.times.size == 0
    then:
      - say:
          en: Sorry, we have nothing free that day.
          es: Lo siento, no tenemos nada libre ese día.
      - redo: day
  - ask:
      en: I have {{ free.suggested | spoken }}. What time suits you?
      es: Tengo {{ free.suggested | spoken }}. ¿Qué hora prefiere?
    expect: time
    options: free.suggested
    # With `valid`, any free time is taken, not only the few that were read out.
    valid: free.times contains time
    invalid:
      en: That time is not free.
      es: Esa hora no está libre.
    into: time
    closedQuestion:
      en: Is {{ option | spoken }} good? Yes or no?
      es: ¿Le conviene a {{ option | spoken }}? ¿Sí o no?
  - ask:
      en: What is your name?
      es: ¿Cuál es su nombre?
    expect: name
    into: name
  - ask:
      en: What is your phone number?
      es: ¿Cuál es su número de teléfono?
    expect: phone
    into: phone
  - call: book
    with: { day: "{{ day }}", time: "{{ time }}", name: "{{ name }}", phone: "{{ phone }}" }
    confirm:
      en: >-
        That is {{ day | spoken }} at {{ time | spoken }}, for {{ name }}.
        Your number is {{ phone | spoken }}. Shall I book it?
      es: >-
        Sería {{ day | spoken }} a {{ time | spoken }}, para {{ name }}.
        Su número es {{ phone | spoken }}. ¿Hago la cita?
    declined:
      - ask:
          en: What should I change? The day, the time, your name or your number?
          es: ¿Qué debo cambiar? ¿El día, la hora, su nombre o su número?
        expect: choice
        into: change
        always: true
        options:
          - { value: day, label: { en: the day, es: el día }, examples: { en: [date], es: [fecha] } }
          - { value: time, label: { en: the time, es: la hora }, examples: { en: [hour], es: [horario] } }
          - { value: name, label: { en: your name, es: su nombre }, examples: { en: [name], es: [nombre] } }
          - { value: phone, label: { en: your number, es: su número }, examples: { en: [phone], es: [teléfono] } }
          - { value: nothing, label: { en: no visit, es: ninguna cita }, examples: { en: [nothing, cancel], es: [nada, cancelar] } }
      - if: change == "day"
        then: [{ redo: day }]
      - if: change == "time"
        then: [{ redo: time }]
      - if: change == "name"
        then: [{ redo: name }]
      - if: change == "phone"
        then: [{ redo: phone }]
      - say:
          en: All right, I have not booked anything.
          es: De acuerdo, no hice ninguna cita.
    failed:
      - if: error.status == 409
        then:
          - say:
              en: Sorry, someone has just taken that time.
              es: Lo siento, alguien acaba de tomar esa hora.
          - redo: free
      - handoff: callback
  - say:
      en: You are booked. See you then.
      es: Su cita quedó agendada. Le esperamos.
  - done: booked
