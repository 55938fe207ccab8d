// Tells the days, times and counts that a caller wants from those that only belong to a story or to an old booking.
import { bookingIn, pastIn } from "../../language/index.ts";
import { chanceOf, is, isRevision, type Part, SURE, textOf } from "./parts.ts";
import { MOMENTS, type Scene, type Slot } from "./scene.ts";
import { givesValues, withoutValues } from "./values.ts";

/** The clauses as one text, with blanks for the values that are not wished for. */
export function wishesIn(parts: readonly Part[], slots: readonly Slot[], scene: Scene, isMove = false): string {
  const { question, locale } = scene;
  const { language } = locale;
  const asksAboutPast = question.slot?.expectation.expect === "birth_date" || pastIn(question.text, language);
  const isRemark = (part: Part) => chanceOf(part, "remark", "off-topic", "nonsense") >= SURE && !isRevision(part);
  const wishes = textOf(parts.filter((part) => !isRemark(part)));
  const isCorrection = parts.some((part) => is(part, "no") || isRevision(part));
  // "Saturday is my birthday" changes no day, and gives way to one that is asked for.
  const isSettled = (slot: Slot) =>
    (slot.expectation.current !== undefined && slot !== question.slot && !isCorrection) ||
    givesValues(wishes, [slot], scene);

  const texts = parts.map((part) => {
    const booking = isMove || chanceOf(part, "existing") >= SURE ? bookingIn(part.text, language) : undefined;
    const told = (booking ?? (asksAboutPast ? undefined : pastIn(part.text, language)))?.told;
    const whole = told ? part.text.replace(told, () => withoutValues(told, MOMENTS, scene)) : part.text;
    // The "except" of "great, except I need it at five" rules nothing out.
    const text = part.link === "but" ? `, ${whole.slice(part.linkLength)}` : whole;
    return isRemark(part) ? withoutValues(text, slots.filter(isSettled), scene) : text;
  });
  return texts.join(" ");
}
