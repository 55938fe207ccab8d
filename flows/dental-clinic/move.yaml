# yaml-language-server: $schema=../../schemas/flow.schema.json
# The front desk moves visits, so this flow takes the request and leaves it in the inbox.
description:
  en: Move a visit
  es: Mover una cita
examples:
  en:
    - I need to move my appointment
    - Can I reschedule my appointment
    - I have to change my appointment
  es:
    - Necesito mover mi cita
    - Quiero cambiar mi cita
    - Quiero reprogramar mi cita
steps:
  - ask:
      en: What day would you like instead?
      es: ¿Para qué día la quiere?
    expect: date
    into: day
    valid: day >= today
    invalid:
      en: That day has passed.
      es: Ese día ya pasó.
  - ask:
      en: At Maple Street or at Riverside?
      es: ¿En Maple Street o en Riverside?
    into: branch
    options:
      - value: Maple Street
        examples: { en: [Maple, the Maple Street branch, the Maple Street office], es: [Maple, la sucursal de Maple Street] }
      - value: Riverside
        examples: { en: [the Riverside branch, the Riverside office], es: [la sucursal de Riverside] }
  - ask:
      en: You would like the {{ branch }} branch, on {{ day | spoken }}. Is that right?
      es: Sería en la sucursal de {{ branch }}, {{ day | spoken }}. ¿Es correcto?
    expect: yes_no
    into: agreed
  - if: agreed == false
    then:
      - set: { branch: null }
      - redo: day
  - ask:
      en: What is your name?
      es: ¿Cuál es su nombre?
    expect: name
    into: name
  - say:
      en: The front desk will confirm the time with you.
      es: Recepción le confirmará la hora.
  - handoff: callback
