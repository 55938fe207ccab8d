import { describe, expect, test } from "vitest";
import { isConsent, requestIn, understand } from "../../src/language/index.ts";
import { en, es, ru } from "./locales.ts";

const rows = (list: string) => list.split(/\s*\|\s*/);

describe.each([
  {
    locale: en,
    consent: `correct | that's correct | yes that is correct | correct that is right | that's fine, thanks | okay thanks |
      yes, that's okay, thanks | I'm alright with that | that's okay | yes please do it | that is it`,
    yes: "yes is that right | yeah I'm alright",
    no: `please correct it | correct that | correct me | please correct | correct it please | correct the date |
      no that's not right | no, correct it | no, that's all right | no, the right day is Friday`,
    neither: `I'm alright | we're all good | that's okay thanks | That's okay, thanks. | it's okay thank you |
      thanks, it's fine | you sure | that right | you okay | was that okay | would that be okay | is everything correct |
      no that's right | No, that's correct, thanks | yes please correct it`,
  },
  {
    locale: es,
    consent: "cómo no | sí, así está bien, gracias | está bien, gracias | sí quiero | sí, puede",
    yes: "sí, estoy bien",
    no: "no es correcto | no está bien | corríjalo",
    neither: `así está bien gracias | Así está bien, gracias. | ya gracias | estoy bien, gracias | si puede |
      si usted quiere | está seguro | no, es correcto | no, así es`,
  },
  {
    locale: ru,
    consent: "всё так | так точно | ну да | ладно | да не вопрос | да не против",
    yes: "да ладно, записывайте",
    no: "да не | да не, спасибо | Да, не, спасибо | да ну его | да не хочу | нет, не верно | нет, правильно в пять",
    neither: `да ну | да ладно | да вы что | так | ну так | верно ли | всё ли верно | разве это правильно | да не уверен |
      мне и так хорошо | нет, всё верно`,
  },
])("in $locale.language", ({ locale, consent, yes, no, neither }) => {
  const verdict = (text: string) => [
    understand(text, { expect: "yes_no" }, locale).value,
    isConsent(text, locale.language),
  ];
  test.each(rows(consent))("%s is consent", (text) => expect(verdict(text)).toEqual([true, true]));
  test.each(rows(yes))("%s is a yes but no consent", (text) => expect(verdict(text)).toEqual([true, false]));
  test.each(rows(no))("%s is a no", (text) => expect(verdict(text)).toEqual([false, false]));
  test.each(rows(neither))("%s is neither", (text) => expect(verdict(text)).toEqual([null, false]));
});

test("an agreement that opens with a question word is no request", () => {
  const requests = ["cómo no", "sí, cómo no", "¿Cómo? No le oí", "cómo no entendí"].map((text) =>
    requestIn(text, "es"),
  );
  expect(requests).toEqual([null, null, "repeat", "repeat"]);
});
