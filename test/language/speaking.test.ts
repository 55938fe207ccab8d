import { describe, expect, test } from "vitest";
import { speakable, spoken } from "../../src/language/index.ts";
import { en, es, ru } from "./locales.ts";

describe("speakable text", () => {
  test.each([
    [
      "$8.75 at 2:00, call 555-0199",
      "eight dollars and seventy-five cents at two o'clock, call five five five, zero one nine nine",
    ],
    ["On 2026-03-05 at 16:30.", "On Thursday, March fifth at four thirty p.m."],
    ["Dr. Wu, 12 Main St. on March 5, 2026", "Doctor Wu, twelve Main Street on March fifth, twenty twenty-six"],
    ["The 3rd is 20% off 1,200.", "The third is twenty percent off one thousand two hundred."],
    ["Open 9-5.", "Open nine to five."],
    ["$1.5 million", "one million five hundred thousand dollars"],
    ["k.ray@example.org", "k dot ray at example dot org"],
    ["Mon-Fri, 9am-5pm", "Monday to Friday, nine a.m. to five p.m."],
    ["Sat 9:00-17:00", "Saturday nine a.m. to five p.m."],
    ["on 3/5/2026 or on 3/12", "on March fifth, twenty twenty-six or on March twelfth"],
    ["Thursday, 2026-03-05", "Thursday, March fifth"],
    ["Mar 5-7 or 9 April", "March fifth to seventh or the ninth of April"],
    ["1/2 hour or 1½ hours", "half an hour or one and a half hours"],
    ["$1.5M, or $20/hr", "one million five hundred thousand dollars, or twenty dollars per hour"],
    ["a $25 fee, or $20-$30", "a twenty-five dollar fee, or twenty to thirty dollars"],
    ["5 km, 1 mi, -5°C", "five kilometers, one mile, minus five degrees Celsius"],
    ["a 8 a.m. slot", "an eight a.m. slot"],
    ["1200 Main St., Suite 210", "twelve hundred Main Street, Suite two ten"],
    ["455 N. Oak Dr., Austin, TX 78701", "four fifty-five North Oak Drive, Austin, Texas, seven eight seven zero one"],
    ["Your code is 4821.", "Your code is four eight two one."],
    ["We saw 12500 patients.", "We saw twelve thousand five hundred patients."],
    ["Call 555-1200 ext. 204", "Call five five five, one two zero zero extension two zero four"],
    ["Press # or see example.com/book?x=1", "Press pound or see example dot com slash book"],
    ["Bring ID, etc. We open in 2027.", "Bring ID, et cetera. We open in twenty twenty-seven."],
    ["Nothing to change, is there?", "Nothing to change, is there?"],
  ])("%s", (text, said) => expect(speakable(text, en)).toBe(said));

  test.each([
    ["21 días, 1 persona y 21 horas", "veintiún días, una persona y veintiuna horas"],
    ["a las 13:30 con la Dra. Ruiz", "a la una y media de la tarde con la doctora Ruiz"],
    ["Son las 13:00.", "Es la una de la tarde."],
    ["Son $21.50.", "Son veintiún pesos con cincuenta centavos."],
    ["el 1 de marzo, en el 3er piso", "el primero de marzo, en el tercer piso"],
    ["31 personas, 200 personas, 101 citas", "treinta y una personas, doscientas personas, ciento una citas"],
    ["En 2021 abrimos.", "En dos mil veintiuno abrimos."],
    ["Marque 1 para el 21%", "Marque uno para el veintiuno por ciento"],
    ["$1,200 MXN o 1.200,50 €", "mil doscientos pesos o mil doscientos euros con cincuenta céntimos"],
    ["$2 millones de pesos o $500/hora", "dos millones de pesos o quinientos pesos por hora"],
    ["$816.00 M.N. c/8 h", "ochocientos dieciséis pesos cada ocho horas"],
    ["lun-vie de 9 a 1", "de lunes a viernes de nueve a una"],
    ["el 5/3/2026 a las 9.30", "el cinco de marzo de dos mil veintiséis a las nueve y media"],
    ["1/2 hora, o 1-2 horas", "media hora, o de una a dos horas"],
    ["1er piso, 3.ª planta, 1,5 km", "primer piso, tercera planta, uno coma cinco kilómetros"],
    ["Av. Sur No. 12, C.P. 06000", "avenida Sur número doce, código postal cero seis cero cero cero"],
  ])("%s", (text, said) => expect(speakable(text, es)).toBe(said));

  test.each([
    ["1 минута, 2 минуты, 21 минуту", "одна минута, две минуты, двадцать одну минуту"],
    ["1 окно и 2 свободные записи", "одно окно и две свободные записи"],
    ["Это займёт 21 мин.", "Это займёт двадцать одну минуту."],
    ["с 9:00 до 18:00", "с девяти часов утра до шести часов вечера"],
    ["Пн–Пт 10.00-13.30", "с понедельника по пятницу с десяти часов утра до часа тридцати минут дня"],
    ["в 10:00, 11:00 или 7:00 вечера", "в десять часов утра, одиннадцать часов утра или семь часов вечера"],
    ["от 500 до 1 500 ₽", "от пятисот до тысячи пятисот рублей"],
    ["к 5 часам, около 3 дней", "к пяти часам, около трёх дней"],
    ["на 2 гостей с 2 детьми", "на двух гостей с двумя детьми"],
    ["со 2 марта, с 100 рублей", "со второго марта, со ста рублей"],
    ["в 2026 году, до 2000 г.", "в две тысячи двадцать шестом году, до двухтысячного года."],
    ["5 марта", "пятое марта"],
    ["Ждём вас 5 марта", "Ждём вас пятого марта"],
    ["к 3 марта или на 4 или 5 мая", "к третьему марта или на четвёртое или пятое мая"],
    ["на среду, 4 марта", "на среду, четвёртое марта"],
    ["Закрыто 1-8 января", "Закрыто с первого по восьмое января"],
    ["до 05.03.2026", "до пятого марта две тысячи двадцать шестого года"],
    ["2-й, 3-го, на 3-й линии, до 3-х лет", "второй, третьего, на третьей линии, до трёх лет"],
    ["на 3 этаже до 15 числа", "на третьем этаже до пятнадцатого числа"],
    ["за 2 суток, с 5% скидкой", "за двое суток, с пятипроцентной скидкой"],
    ["для детей 3–7 лет по сб", "для детей от трёх до семи лет по субботам"],
    ["до пятницы 2 места", "до пятницы два места"],
    ["30-минутный приём", "тридцатиминутный приём"],
    ["1 234,56 руб.", "тысяча двести тридцать четыре рубля пятьдесят шесть копеек."],
    ["21 RUB, 1,5 млн ₽", "двадцать один рубль, один миллион пятьсот тысяч рублей"],
    ["1,5 часа и 0,25%", "полтора часа и ноль целых двадцать пять сотых процента"],
    ["через 1-2 недели", "через одну–две недели"],
    ["в 5 км от метро", "в пяти километрах от метро"],
    ["Нажмите 1 для заказа № 21", "Нажмите один для заказа номер двадцать один"],
    ["на ул. Мира, д. 5/2, кв. 1, т. е. рядом", "на улице Мира, дом пять дробь два, квартира один, то есть рядом"],
    ["+7 (495) 123-45-67", "плюс семь, четыреста девяносто пять, сто двадцать три, сорок пять, шестьдесят семь"],
    ["по тел. 8 800 200 05 00", "по телефону восемь, восемьсот, двести, ноль пять, ноль ноль"],
    ["ab@mail.ru", "эй, би собака мейл точка ру"],
  ])("%s", (text, said) => expect(speakable(text, ru)).toBe(said));

  test("the region orders day and month", () => {
    expect(speakable("3/5/2026", { ...en, region: "GB" })).toBe("May third, twenty twenty-six");
  });
});

test.each<[unknown, string, string]>([
  ["2026-03-05", "Thursday, March fifth", "el jueves cinco de marzo"],
  ["1984-05-01", "May first, nineteen eighty-four", "el primero de mayo de mil novecientos ochenta y cuatro"],
  ["09:30", "nine thirty a.m.", "las nueve y media de la mañana"],
  ["030", "zero three zero", "cero tres cero"],
  [
    "an_4@example.org",
    "A, N, underscore, four, at example dot org",
    "a, ene, guion bajo, cuatro, arroba example punto org",
  ],
  [[1, { value: 2 }, { value: "x", label: "8" }], "one, two or 8", "uno, dos u 8"],
  [true, "yes", "sí"],
  ["Kim Ray", "Kim Ray", "Kim Ray"],
  [null, "", ""],
])("%j is spoken", (value, english, spanish) => {
  expect([spoken(value, en), spoken(value, es)]).toEqual([english, spanish]);
});

test("a phone number of the region is spoken without its country code", () => {
  expect(spoken("+12025550144", en)).toBe("two zero two, five five five, zero one four four");
});
