# yaml-language-server: $schema=../../schemas/flow.schema.json
# Fills `visit` with one of the caller's coming visits, found by phone number.
steps:
  - ask:
      en: What phone number is the visit under?
      es: ¿Con qué número de teléfono hizo la cita?
    expect: phone
    into: phone
    suggest: call.from
  - call: find_visits
    with: { phone: "{{ phone }}" }
    into: mine
  - if: mine.visits.size == 0
    then:
      - say:
          en: I cannot find a visit under that number.
          es: No encuentro ninguna cita con ese número.
      - handoff: message
  - set: { visit: "{{ mine.visits.first }}", offered: 0 }
  - if: mine.visits.size == 1
    then:
      - say:
          en: You have a visit on {{ visit.day | spoken }} at {{ visit.time | spoken }}, at {{ visit.diary }}.
          es: Tiene una cita {{ visit.day | spoken }} a {{ visit.time | spoken }}, en {{ visit.diary }}.
    else:
      # Offers the visits one by one, the soonest first.
      - ask:
          en: >-
            Is it the visit on {{ mine.visits[offered].day | spoken }} at {{ mine.visits[offered].time | spoken }},
            at {{ mine.visits[offered].diary }}?
          es: >-
            ¿Es la cita que tiene {{ mine.visits[offered].day | spoken }} a {{ mine.visits[offered].time | spoken }},
            en {{ mine.visits[offered].diary }}?
        expect: yes_no
        into: is_it
        tries: 6
      - set: { visit: "{{ mine.visits[offered] }}", offered: "{{ offered | plus: 1 }}" }
      - if: is_it == false
        then:
          - if: offered < mine.visits.size
            then: [{ redo: is_it }]
          - say:
              en: There are no more visits under that number.
              es: No hay más citas con ese número.
          - handoff: message
