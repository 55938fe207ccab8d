# yaml-language-server: $schema=../../schemas/agent.schema.json
# The receptionist of a made-up clinic. It names no services, so it listens and speaks with the local models.
version: 1
name: Maple Street Dental
numbers: ["+12025550100"]
languages: [en, es]
timezone: America/New_York
region: US
hours:
  mon-fri: ["09:00-13:00", "14:00-18:00"]
  sat: ["09:00-13:00"]
calendar:
  visitMinutes: 30
keep: [name, phone]

tools:
  free_times:
    description: The free times on a day.
    effect: read
    parameters: { day: { type: string } }
    calendar: free_times
    # What `turno verify` and `turno test` get in place of the real calendar.
    examples:
      - reply: { times: ["09:00", "10:30", "15:00", "16:30"], suggested: ["09:00", "10:30", "16:30"] }
      - reply: { times: ["11:00"], suggested: ["11:00"] }
      - reply: { times: [], suggested: [] }
    filler:
      en:
        - Let me check that day.
        - One moment, I am looking at the calendar.
      es:
        - Déjeme revisar ese día.
        - Un momento, estoy viendo la agenda.
  book:
    description: Book a visit.
    effect: write
    parameters:
      day: { type: string }
      time: { type: string }
      name: { type: string }
      phone: { type: string }
    calendar: book
    examples:
      - reply: { id: visit-1 }
      - fails: 409
  # A made-up clinic has no lab to ask. With no `http`, this tool answers real calls from its examples too.
  find_order:
    description: The state of a lab order, such as a crown or a night guard.
    effect: read
    parameters: { order: { type: string } }
    examples:
      - { when: { order: "128" }, reply: { ready: true } }
      - { when: { order: "182" }, reply: { ready: false } }
      - fails: 404
    filler:
      en:
        - Let me look for that order.
        - One moment, I am checking with the lab.
      es:
        - Déjeme buscar ese pedido.
        - Un momento, lo estoy consultando.

start: main
flows:
  main:
    steps:
      - say:
          en: Maple Street Dental. También hablo español.
          es: Maple Street Dental.
      - ask:
          en: How can I help you?
          es: ¿En qué le puedo ayudar?
        route: [book, move, cancel, order, opening-hours, take-message]
        again:
          en: Is there anything else?
          es: ¿Necesita algo más?
  book: book.yaml
  move: move.yaml
  order: order.yaml
  cancel:
    description:
      en: Cancel a visit
      es: Cancelar una cita
    examples:
      en: [I want to cancel my appointment]
      es: [Quiero cancelar mi cita]
    steps:
      - say:
          en: The front desk does that. Tell me which visit it is in a message, and I will pass it on.
          es: Eso lo hace recepción. Dígame en un mensaje qué cita es, y se lo haré llegar.
      - handoff: message
  opening-hours:
    description:
      en: Hear the opening hours
      es: Saber el horario
    examples:
      en:
        - What are your hours
        - When are you open
        - What time do you close
      es:
        - Cuál es su horario
        - A qué hora abren
        - A qué hora cierran
    steps:
      - say:
          en: We are open on weekdays from nine to one and from two to six, and on Saturdays until one.
          es: Abrimos entre semana de nueve a una y de dos a seis, y los sábados hasta la una.
      - done: answered
