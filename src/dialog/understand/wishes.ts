// Tells the days, times and counts that a caller wants from those that only belong to a story or to an old booking.
import { bookingIn, pastIn } from "../../language/index.ts";
import { withoutValues } from "./mentions.ts";
import { chanceOf, is, isAddition, isRevision, type Part, POSSIBLE, SURE, textOf } from "./parts.ts";
import type { Request } from "./requests.ts";
import { MOMENTS, type Scene, type Slot } from "./scene.ts";
import { givesValues } from "./values.ts";

/** The clauses as one text, with blanks for the values that are not wished for. */
export function wishesIn(said: readonly Part[], slots: readonly Slot[], scene: Scene, request?: Request): string {
  const { question, locale } = scene;
  // What follows the "also" of "yes, and also book my son in" corrects nothing.
  const more =
    request || question.kind !== "confirm" || slots.some(({ list }) => list)
      ? -1
      : said.findIndex((part) => isAddition(part) && chanceOf(part, "book") >= POSSIBLE);
  const parts = more < 0 ? said : said.slice(0, more);
  const { language } = locale;
  const asksAboutPast = question.slot?.expectation.expect === "birth_date" || pastIn(question.text, language);
  const isRemark = (part: Part) => chanceOf(part, "remark", "off-topic", "nonsense") >= SURE && !isRevision(part);
  const wishes = textOf(parts.filter((part) => !isRemark(part)));
  const isCorrection = parts.some((part) => is(part, "no") || isRevision(part));
  // "Saturday is my birthday" changes no day, and gives way to one that is asked for.
  const isSettled = (slot: Slot) =>
    (slot.expectation.current !== undefined && slot !== question.slot && !isCorrection) ||
    givesValues(wishes, [slot], scene);

  // "Our show is at eight, so we'd like a table at six".
  const main = parts.findLastIndex((part) => part === request?.part || part.link === "so");
  const isGivenLater = (slot: Slot) => givesValues(parts[main]?.text ?? "", [slot], scene);

  const texts = parts.map((part, place) => {
    const booking =
      request?.action === "move" || chanceOf(part, "existing") >= SURE ? bookingIn(part.text, language) : undefined;
    const told = (booking ?? (asksAboutPast ? undefined : pastIn(part.text, language)))?.told;
    const whole = told ? part.text.replace(told, () => withoutValues(told, MOMENTS, scene)) : part.text;
    // The "except" of "great, except I need it at five" rules nothing out.
    const text = part.link === "but" ? `, ${whole.slice(part.linkLength)}` : whole;
    const beaten = slots.filter(
      (slot) => (isRemark(part) && isSettled(slot)) || (place < main && !slot.list && isGivenLater(slot)),
    );
    const given = beaten.filter((slot) => givesValues(text, [slot], scene));
    return given.length ? withoutValues(text, given, scene) : text;
  });
  return texts.join(" ");
}
