// Memory within a call, and putting things right.
import { describe, expect, test } from "vitest";
import { salon } from "../stand-ins/salon.ts";

async function atReadBack(name = "Ann Lee") {
  const call = await salon();
  await call.type("Book a haircut with Maria on Friday at ten am", name);
  return call;
}

describe("memory", () => {
  test("'same day' is the day of the last booking", async () => {
    const call = await atReadBack();
    await call.type("Yes", "I'd like to book a root color with Jake", "Same day");
    expect(call.slots.day).toBe("2026-03-06");
  });

  test("'her then' is whoever the last answer named", async () => {
    const call = await salon();
    await call.type("I'd like to book a haircut", "Who is good with short hair?", "Her then");
    expect(call.slots.stylist).toBe("priya");
  });

  test("'with her' fills the flow that it starts", async () => {
    const call = await salon();
    expect(await call.type("Who is good with short hair?", "Can I book a haircut with her?")).toBe("Which day?");
    expect(call.slots.stylist).toBe("priya");
  });

  test("'how much is that?' is about what was chosen", async () => {
    const call = await salon();
    expect(await call.type("I'd like to book a haircut", "How much is that?")).toBe(
      "A haircut is forty dollars. With whom?",
    );
  });
});

describe("a correction", () => {
  test.each(["never mind", "keep what I had", "undo that"])("F75: that was refused is undone by %j", async (text) => {
    const call = await atReadBack();
    expect(await call.type("No, make it yesterday")).toMatch(/^That day has passed/);
    expect(await call.type(text)).toMatch(/Shall I book it\?$/);
    await call.type("Yes");
    expect(call.writes.at(-1).args).toEqual({ day: "2026-03-06", time: "10:00" });
  });

  test("that was taken can be undone too", async () => {
    const call = await atReadBack();
    expect(await call.type("Make it two pm", "No, change it back")).toMatch(/at ten a\.m\. Shall I book it\?$/);
  });

  test.each([
    ["no, the last name is spelled K O H L", "Nora Kohl"],
    ["no, the first name is Norah", "Norah Cole"],
  ])("F86: %j changes part of a name", async (text, name) => {
    const call = await atReadBack("Nora Cole");
    await call.type(text);
    expect(call.slots.name).toBe(name);
  });

  test("to the value that is held gets the read-back again", async () => {
    expect(await (await atReadBack()).type("No, I said ten am")).toMatch(
      /at ten a\.m\., for Ann Lee\. Shall I book it\?$/,
    );
  });

  test("'half an hour earlier' counts from the time in hand", async () => {
    const call = await atReadBack();
    expect(await call.type("Can we do half an hour earlier?")).toBe("Okay, at nine thirty a.m. Shall I book it?");
  });
});

describe("a change of mind just after a write", () => {
  test("moves the booking", async () => {
    const call = await atReadBack();
    expect(await call.type("Yes", "Oh wait, can we make it Saturday at two pm instead?")).toMatch(
      /Shall I move it to Saturday, March seventh at two p\.m\.\?$/,
    );
  });

  test("or cancels it", async () => {
    const call = await atReadBack();
    expect(await call.type("Yes", "Sorry, I've changed my mind")).toMatch(/Shall I cancel your visit\?$/);
  });
});

describe("a booking that the caller has", () => {
  test("may be named by its service, and moved by a step", async () => {
    const call = await salon();
    expect(await call.type("I've got a haircut on Friday at four pm, could we move that an hour later?")).toMatch(
      /Shall I move it to Friday, March sixth at five p\.m\.\?$/,
    );
  });

  test("is not booked again", async () => {
    const call = await salon();
    expect(await call.type("I've got a haircut Thursday but I'm away, can I come Friday?")).toMatch(/At what time\?$/);
  });

  test("stays if the caller says to keep it", async () => {
    const call = await salon();
    expect(await call.type("I need to reschedule", "Thursday is fine, leave it as it was")).toBe(
      "No problem. Anything else?",
    );
  });
});
