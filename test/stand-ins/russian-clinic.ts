/** Books a visit or takes a message, in Russian alone. */
export const RUSSIAN_CLINIC = `
languages: [ru]
timezone: Europe/Moscow
region: RU
hours: { mon-fri: ["09:00-18:00"] }
tools:
  free_times:
    effect: read
    parameters: { day: { type: string } }
    calendar: free_times
    examples: [{ reply: { times: ["09:00", "10:30", "15:00"], suggested: ["09:00", "15:00"] } }]
  book:
    effect: write
    parameters: { day: { type: string }, time: { type: string }, name: { type: string }, phone: { type: string } }
    calendar: book
    examples: [{ reply: { id: visit-1 } }]
flows:
  main:
    steps:
      - { ask: Чем могу помочь?, route: [book, take-message] }
  book:
    description: Записаться на приём
    examples: [Хочу записаться к врачу, У меня болит зуб]
    steps:
      - { ask: На какой день вас записать?, expect: date, into: day }
      - { call: free_times, with: { day: "{{ day }}" }, into: free }
      - ask: Есть {{ free.suggested | spoken }}. Какое время вам удобно?
        expect: time
        options: free.suggested
        valid: free.times contains time
        into: time
      - { ask: Как вас зовут?, expect: name, into: name }
      - { ask: Какой у вас номер телефона?, expect: phone, into: phone }
      - call: book
        with: { day: "{{ day }}", time: "{{ time }}", name: "{{ name }}", phone: "{{ phone }}" }
        confirm: Записываю вас на {{ day | spoken }} в {{ time | spoken }}. Всё верно?
      - say: Вы записаны.
      - done: booked
`;
