// Talk of a booking that the caller already has.
import { bookingIn, candidatesIn, valueWordsIn } from "../../language/index.ts";
import type { Scene } from "./scene.ts";

/** "I've got a cleaning on Thursday" names one by its service. "I have a toothache" has no day to come, so it does not. */
export function bookingOf(text: string, { flows, locale }: Scene) {
  const plain = bookingIn(text, locale.language);
  if (plain) return plain;
  function services() {
    const slots = flows.flatMap((flow) => (flow.action === "book" ? flow.slots : []));
    const choices = slots.flatMap(({ expectation }) => (expectation.expect === "choice" ? expectation : []));
    return valueWordsIn(text, choices, locale).map(({ from }) => from);
  }
  const booking = bookingIn(text, locale.language, services);
  const days = booking ? candidatesIn(booking.told, { expect: "date" }, locale) : [];
  return days.some((day) => String(day) > locale.now.slice(0, 10)) ? booking : undefined;
}
