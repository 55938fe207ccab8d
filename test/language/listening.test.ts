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
  ])("%s in %s is %s", (text, language, request) => expect(requestIn(text, language)).toBe(request));
});

describe("backchannels", () => {
  test.each(["Mm-hm.", "oh, okay", "I see, thanks", "ye", "uh"])("%s only listens", (text) => {
    expect(isBackchannel(text, "en")).toBe(true);
  });

  test.each(["no", "stop", "wait", "okay but", "yes Friday", ""])("%s is no backchannel", (text) => {
    expect(isBackchannel(text, "en")).toBe(false);
  });

  test("Spanish has its own", () => {
    expect(["ajá, claro", "sí, pero"].map((text) => isBackchannel(text, "es"))).toEqual([true, false]);
  });
});

describe("phantom words", () => {
  test.each([
    "[cough]",
    "(music) ♪",
    "Thank you for watching!",
    "Subtítulos por la comunidad de Amara.org",
    "the the the the",
  ])("%s is nothing", (text) => expect(withoutPhantoms(text, true)).toBe(""));

  test.each(["no no no", "5 5 5", "five five five", "(202) 555-0144"])("%s is kept", (text) => {
    expect(withoutPhantoms(text, false)).toBe(text);
  });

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
