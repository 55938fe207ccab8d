import { describe, expect, test } from "vitest";
import {
  bestMatch,
  claimedAction,
  detectLanguage,
  hintsFor,
  isBackchannel,
  requestIn,
  withoutPhantoms,
  wordsOf,
} from "../../src/language/index.ts";

describe("requests", () => {
  test.each([
    ["Could you say that again, please?", "en", "repeat"],
    ["Sorry?", "en", "repeat"],
    ["wait a second", "en", "hold"],
    ["Wait!", "en", "stop"],
    ["oh, never mind", "en", "cancel"],
    ["This is silly, I want to talk to a human now", "en", "person"],
    ["No thanks, that's everything.", "en", "goodbye"],
    ["Hello? Are you there?", "en", "check-in"],
    ["hold on, what about parking?", "en", null],
    ["cancel my appointment", "en", null],
    ["yes, cancel", "en", null],
    ["is the receptionist nice", "en", null],
    ["I don't want to talk to a person", "en", null],
    ["no thanks", "en", null],
    ["¿Me lo puede repetir?", "es", "repeat"],
    ["No, eso es todo, gracias", "es", "goodbye"],
    ["¿Bueno?", "es", "check-in"],
    ["Bueno.", "es", null],
    ["Sorry, I didn't quite catch the last part", "en", "repeat"],
    ["would you mind saying that one more time", "en", "repeat"],
    ["you're breaking up", "en", "repeat"],
    ["what were the options again", "en", "repeat"],
    ["hang on a sec, let me grab my calendar", "en", "hold"],
    ["could you give me just a minute", "en", "hold"],
    ["don't hang up", "en", "hold"],
    ["please stop talking", "en", "stop"],
    ["actually, forget I asked", "en", "cancel"],
    ["let's start over", "en", "cancel"],
    ["it was nice talking to you", "en", "goodbye"],
    ["thanks for your help, I have to go", "en", "goodbye"],
    ["another time please", "en", null],
    ["tell me", "en", null],
    ["I need a minute with the doctor", "en", null],
    ["I missed my appointment", "en", null],
    ["thanks for your help", "en", null],
    ["can I have that", "en", null],
    ["Perdón, se cortó, ¿puede repetir lo que dijo?", "es", "repeat"],
    ["¿Me da un momentito?", "es", "hold"],
    ["espere que lo busco", "es", "hold"],
    ["olvídese de eso", "es", "cancel"],
    ["gracias, que tenga un lindo día", "es", "goodbye"],
    ["quiero cancelar mi cita", "es", null],
    ["Повторите, пожалуйста, ещё раз", "ru", "repeat"],
    ["Извините, я вас не расслышала", "ru", "repeat"],
    ["Не могли бы вы повторить?", "ru", "repeat"],
    ["Простите?", "ru", "repeat"],
    ["Подождите минутку", "ru", "hold"],
    ["секундочку, сейчас посмотрю", "ru", "hold"],
    ["Стоп!", "ru", "stop"],
    ["ладно, забудьте", "ru", "cancel"],
    ["я передумал", "ru", "cancel"],
    ["не надо, передумал", "ru", "cancel"],
    ["I'm good, thanks", "en", "goodbye"],
    ["Соедините меня с оператором", "ru", "person"],
    ["можно поговорить с живым человеком", "ru", "person"],
    ["Нет, спасибо, это всё", "ru", "goodbye"],
    ["Всего доброго, до свидания", "ru", "goodbye"],
    ["Алло, вы меня слышите?", "ru", "check-in"],
    ["отмените мою запись", "ru", null],
    ["да, отмените", "ru", null],
    ["не надо соединять с оператором", "ru", null],
    ["нет, спасибо", "ru", null],
    ["пока не знаю", "ru", null],
    ["на одного человека", "ru", null],
  ])("%s in %s is %s", (text, language, request) => expect(requestIn(text, language)).toBe(request));
});

describe("backchannels", () => {
  test.each([
    "Mm-hm.",
    "oh, okay",
    "I see, thanks",
    "ye",
    "uh",
    "that makes sense",
    "that's gr",
    "oh wow, fair enough",
  ])("%s only listens", (text) => {
    expect(isBackchannel(text, "en")).toBe(true);
  });

  test.each([
    "no",
    "stop",
    "wait",
    "okay but",
    "yes Friday",
    "",
    "what?",
    "huh?",
    "yeah no",
    "I got a",
    "that is not",
    "all of",
  ])("%s is no backchannel", (text) => {
    expect(isBackchannel(text, "en")).toBe(false);
  });

  test("Spanish has its own", () => {
    expect(["ajá, claro", "sí, pero"].map((text) => isBackchannel(text, "es"))).toEqual([true, false]);
  });

  test.each([
    ["угу", true],
    ["Да-да, понятно", true],
    ["ага, хорошо", true],
    ["поня", true],
    ["да, но", false],
    ["да нет", false],
    ["нет", false],
    ["подождите", false],
    ["что?", false],
    ["а?", false],
    ["я хочу", false],
  ])("in Russian, %s only listens: %s", (text, listens) => expect(isBackchannel(text, "ru")).toBe(listens));
});

describe("phantom words", () => {
  test.each([
    "[cough]",
    "(music) ♪",
    "Thank you for watching!",
    "Subtítulos por la comunidad de Amara.org",
    "the the the the",
    "Продолжение следует...",
    "Субтитры сделал DimaTorzok",
    "Редактор субтитров А.Семкин Корректор А.Егорова",
  ])("%s is nothing", (text) => expect(withoutPhantoms(text, true)).toBe(""));

  test.each(["no no no", "5 5 5", "five five five", "(202) 555-0144", "да да да", "нет, нет, нет"])(
    "%s is kept",
    (text) => {
      expect(withoutPhantoms(text, false)).toBe(text);
    },
  );

  test("words around a tag are kept", () =>
    expect(withoutPhantoms("Friday *sneezes* please", true)).toBe("Friday please"));

  test("thanks count only when there was a voice", () => {
    expect([true, false].map((voiced) => withoutPhantoms("Thank you.", voiced))).toEqual(["Thank you.", ""]);
  });
});

describe("the caller's language", () => {
  test.each([
    ["sí", "es"],
    ["el jueves", "es"],
    ["también hablo español", "es"],
    ["Spanish, please", "es"],
    ["no hablo inglés", "es"],
    ["yes please", "en"],
    ["I don't speak Spanish", "en"],
    ["no", null],
    ["ok", null],
    ["María de la Cruz", null],
    ["202 555", null],
  ])("%s is %s", (text, language) => expect(detectLanguage(text, ["en", "es"])).toBe(language));

  test.each([
    ["Четверг", "ru"],
    ["Иванов", "ru"],
    ["моя почта best.time@you.com", "ru"],
    ["у меня сломался iPhone", "ru"],
    ["Can we speak in Russian?", "ru"],
    ["en ruso, por favor", "ru"],
    ["по-русски", "ru"],
    ["можно по-английски", "en"],
    ["по-испански", "es"],
    ["English, пожалуйста", "en"],
    ["I would like to see Иванов", "en"],
    ["John Smith", null],
    ["я не говорю по-русски", null],
    ["ivan@the.work.com", null],
  ])("among three, %s is %s", (text, language) => expect(detectLanguage(text, ["en", "es", "ru"])).toBe(language));

  test("is never one that the agent lacks", () => expect(detectLanguage("el jueves", ["en"])).toBeNull());
});

describe("routing", () => {
  const flows = [
    { name: "book", phrases: ["Book a visit", "I need an appointment"] },
    { name: "message", phrases: ["Take a message"] },
    { name: "order", phrases: ["Where is my order"] },
  ];

  test.each([
    ["appointment", "book"],
    ["a message", "message"],
    ["Hi there, my tooth has hurt all week and I was hoping to make an appointment", "book"],
    ["I'd like to schedule a cleaning", "book"],
    ["I don't want an appointment, just leave a message", "message"],
    ["leave a message about my appointment", "message"],
    ["what's the status of package 128", "order"],
    ["cancel my appointment", null],
    ["I don't want an appointment", null],
    ["Where do I park for my appointment?", null],
    ["what's the weather", null],
  ])("%s goes to %s", (text, name) => expect(bestMatch(text, flows, "en")).toBe(name));

  test("an action picks between flows about the same thing", () => {
    const both = [
      { name: "book", phrases: ["Quiero una cita"] },
      { name: "cancel", phrases: ["Cancelar una cita"] },
    ];
    expect(bestMatch("necesito un turno", both, "es")).toBe("book");
    expect(bestMatch("tengo consulta mañana y quiero anularla", both, "es")).toBe("cancel");
  });

  const russian = [
    { name: "book", phrases: ["Записаться на приём"] },
    { name: "cancel", phrases: ["Отменить запись"] },
    { name: "message", phrases: ["Оставить сообщение"] },
    { name: "order", phrases: ["Где мой заказ"] },
    { name: "whitening", phrases: ["Отбеливание зубов"] },
  ];

  test.each([
    ["Здравствуйте, запишите меня к врачу", "book"],
    ["хочу записаться на чистку", "book"],
    ["я не смогу прийти, отмените приём", "cancel"],
    ["передайте доктору, что я опоздаю", "message"],
    ["что с моей посылкой", "order"],
    ["я по поводу отбеливания", "whitening"],
    ["не хочу записываться", null],
    ["хочу перенести запись", null],
    ["какая сегодня погода", null],
  ])("%s goes to %s", (text, name) => expect(bestMatch(text, russian, "ru")).toBe(name));

  test("two equal fits are no fit", () => {
    const both = ["table", "room"].map((name) => ({ name, phrases: [`Book a ${name}`] }));
    expect(bestMatch("I want to book", both, "en")).toBeNull();
  });
});

describe("claims", () => {
  test.each([
    ["You're booked for Friday, anything else?", "en", "booked"],
    ["No problem, I've cancelled it.", "en", "cancelled"],
    ["Su cita quedó agendada.", "es", "agendada"],
    ["Ya la cancelé.", "es", "cancelé"],
    ["Я записала вас на пятницу.", "ru", "записала"],
    ["Ваша запись на четверг отменена.", "ru", "отменена"],
    ["Приём перенесён.", "ru", "перенесён"],
    ["Вы пока не записаны.", "ru", null],
    ["Вы уже записаны?", "ru", null],
    ["Запись будет отменена после подтверждения.", "ru", null],
    ["Я записала бы вас, но мест нет.", "ru", null],
    ["Shall I get you booked?", "en", null],
    ["Once you are booked, I'll text.", "en", null],
    ["You are not booked.", "en", null],
    ["We are fully booked.", "en", null],
    ["That order is delayed.", "en", null],
    ["Dígame si quiere que la cancele.", "es", null],
  ])("%s in %s claims %s", (text, language, word) => expect(claimedAction(text, language)).toBe(word));
});

test("words lose case, accents and punctuation", () => {
  expect(wordsOf("¡Sí, MAÑANA! Don't—128.")).toEqual(["si", "manana", "dont", "128"]);
});

test("hints are given for closed questions only", () => {
  expect(hintsFor({ expect: "yes_no" }, "es")).toEqual(["sí", "no"]);
  expect(hintsFor({ expect: "choice", options: [{ value: 1, label: "cleaning" }] }, "en")).toEqual(["cleaning"]);
  expect(hintsFor({ expect: "open_ended" }, "en")).toEqual([]);
});
