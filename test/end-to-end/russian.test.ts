import { describe, expect, it } from "vitest";
import { writeAgent } from "../stand-ins/agents.ts";
import { RUSSIAN_CLINIC } from "../stand-ins/russian-clinic.ts";
import { jsonLines, Turno } from "./turno.ts";

/** Types these turns on a Monday, and gives all that the agent said. */
async function chat(turno: Turno, ...turns: string[]): Promise<string[]> {
  const agent = writeAgent(RUSSIAN_CLINIC, turno.folder);
  const args = ["chat", agent, "--json", "--now", "2026-03-02T09:00"];
  const { code, stdout, stderr } = await turno.run(args, turns.join("\n"));
  expect({ code, stderr }).toEqual({ code: 0, stderr: "" });
  const said = jsonLines(stdout).map(({ say }) => say);
  expect(said.join(" ")).not.toMatch(/[a-z\d]/i);
  return said;
}

describe.concurrent("a typed call in Russian", () => {
  it("books a visit, with corrections", async () => {
    const turno = new Turno();
    const said = await chat(
      turno,
      "Здравствуйте, я бы хотела записаться к врачу",
      "в среду, ой нет, в четверг",
      "повторите",
      "в половине одиннадцатого",
      "меня зовут Анна Петрова",
      "восемь девятьсот шестнадцать пятьсот пятьдесят пять ноль один сорок два",
      "да, но лучше в три",
      "да, всё верно",
      "нет, спасибо",
    );
    expect(said[3]).toBe(said[2]);
    expect(said.slice(-3)).toEqual([
      "Хорошо, в три часа дня. Всё верно?",
      "Вы записаны. Могу ещё чем-нибудь помочь?",
      "Спасибо за звонок. До свидания.",
    ]);
    expect(turno.bookings()).toEqual([
      { day: "2026-03-05", time: "15:00", name: "Анна Петрова", phone: "+79165550142" },
    ]);
    expect(await turno.json("calls")).toMatchObject([{ language: "ru", reason: "completed", outcome: "booked" }]);
  });

  it("takes a message from a caller who asks for a person", async () => {
    const turno = new Turno();
    const text = "Передайте врачу, что я опоздаю";
    const said = await chat(turno, "абракадабра", "оператор", "Иван", "+7 916 555 01 42", "да", text);
    expect(said[1]).toBe("Извините, не совсем понимаю. Чем могу помочь?");
    expect(said.at(-1)).toContain("я передам ваше сообщение");
    expect(await turno.json("inbox")).toMatchObject([{ kind: "message", name: "Иван", phone: "+79165550142", text }]);
  });
});
