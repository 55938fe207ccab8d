import { birthDatesInDigits } from "../calendar/birth-date.ts";
import { daysMeant } from "../calendar/days-meant.ts";
import { timesMeant } from "../calendar/times-meant.ts";
import { dayAndMonth, todayIn } from "../days.ts";
import type { Answer, Expectation, Locale } from "../types.ts";
import { couldGrow, phoneOf } from "./phone.ts";
import { answerOf } from "./reading.ts";

const LONGEST_NUMBER = 15;

/** Reads keypad digits. The answer is complete only when no further key could belong to it. */
export function fromKeys(keys: string, expectation: Expectation, locale: Locale): Answer {
  const { expect, options = [], length } = expectation;
  if (!/^\d+$/.test(keys)) return answerOf([], keys !== "");
  if (expect === "yes_no") return answerOf(keys === "1" ? [true] : keys === "2" ? [false] : [], true);
  const option = keys.length === 1 ? options[Number(keys) - 1] : undefined;
  if (option) return answerOf([option.value], true);
  switch (expect) {
    case "digits":
      return answerOf(keys.length === (length ?? keys.length) ? [keys] : [], keys.length >= (length ?? Infinity));
    case "number":
      return keys.length > LONGEST_NUMBER ? answerOf([], true) : answerOf([Number(keys)], false);
    case "phone":
      return answerOf(phoneOf(keys, locale).values, !couldGrow(keys, locale.region));
    case "date": {
      const when = dayAndMonth(Number(keys.slice(0, 2)), Number(keys.slice(2)), locale);
      const isDate = keys.length === 4 && when.day > 0 && when.month > 0;
      return answerOf(isDate ? daysMeant(when, todayIn(locale)).map(String) : [], keys.length >= 4);
    }
    case "birth_date":
      return answerOf(birthDatesInDigits(keys, locale), keys.length >= 8);
    case "time":
      return timeFromKeys(keys, expectation, locale);
    case "short_value":
    case "open_ended":
      return answerOf([keys], false);
    default:
      return answerOf([], true);
  }
}

function timeFromKeys(keys: string, expectation: Expectation, locale: Locale): Answer {
  const isClock = (digits: string) => /^(?:[01]?\d|2[0-3])[0-5]\d$/.test(digits);
  const hour = Number(keys.slice(0, -2));
  const when = { hour, minute: Number(keys.slice(-2)), exact: hour > 12 || keys.startsWith("0") };
  return answerOf(isClock(keys) ? timesMeant(when, expectation, locale) : [], keys.length >= 3 && !isClock(`${keys}0`));
}
