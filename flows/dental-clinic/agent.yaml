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
        route: [book, opening-hours, take-message]
        again:
          en: Is there anything else?
          es: ¿Necesita algo más?
  book: book.yaml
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
