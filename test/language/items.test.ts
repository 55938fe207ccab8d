import fc from "fast-check";
import { describe, expect, test } from "vitest";
import {
  edited,
  editsIn,
  type Item,
  type Menu,
  MOST_LINES,
  MOST_OF_AN_ITEM,
  tidied,
} from "../../src/language/index.ts";
import type { Locale } from "../../src/language/types.ts";
import { en, es, ru } from "./locales.ts";

/** Options from `value: label / example, ...`. */
const options = (list: string) =>
  list.split(",").map((entry) => {
    const [value = "", label, ...examples] = entry.split(/[:/]/).map((part) => part.trim());
    return { value, label, examples };
  });

const PIZZAS = ["marg", "pep", "four"];
const takeaway = (items: string, sizes: string, toppings: string): Menu => ({
  options: options(items),
  fields: {
    size: { options: options(sizes), for: PIZZAS },
    toppings: { options: options(toppings), many: true, for: PIZZAS },
  },
});

const MENUS: Record<string, Menu> = {
  en: takeaway(
    `marg: margherita pizza, pep: pepperoni pizza, four: four cheese pizza, coke: Coke, dc: Diet Coke, sprite: Sprite, up: 7 Up,
    bread: garlic bread, salad: Caesar salad, fish: fish & chips`,
    "S: small, M: medium, L: large / 14 inch, XL: extra large",
    "mush: mushrooms, olive: olives, onion: onions, ch: cheese, pp: pepperoni",
  ),
  es: takeaway(
    `marg: pizza margarita, pep: pizza de pepperoni, four: pizza cuatro quesos, coke: Coca-Cola / coca, dc: Coca-Cola light / coca light,
    sprite: Sprite, up: 7 Up, bread: pan de ajo, salad: ensalada César, fish: pescado con papas`,
    "S: pequeña / chica, M: mediana, L: grande, XL: familiar",
    "mush: champiñones, olive: aceitunas, onion: cebolla, ch: queso, pp: pepperoni",
  ),
  ru: takeaway(
    `marg: пицца Маргарита, pep: пицца пепперони, four: пицца четыре сыра, coke: кола, dc: диетическая кола, sprite: спрайт,
    up: 7 Up, bread: чесночный хлеб, salad: салат Цезарь, fish: рыба с картошкой`,
    "S: маленькая, M: средняя, L: большая, XL: семейная",
    "mush: грибы, olive: оливки, onion: лук, ch: сыр, pp: пепперони",
  ),
};

/** A list written as `2 pep L +olive -mush, 1 coke`. A `*` marks the focus, and a `?` asks for its size. */
function listOf(written: string, menu: Menu) {
  const lines = written ? written.split(", ") : [];
  const items = lines.map((line): Item => {
    const [quantity, item = "", ...rest] = line.replace(/[*?]/, "").split(" ");
    const signed = (sign: string) => rest.filter((word) => word.startsWith(sign)).map((word) => word.slice(1));
    const size = rest.find((word) => /^\w/.test(word));
    const [field = ""] =
      Object.entries(menu.fields).find(([, { options }]) => options.some(({ value }) => value === size)) ?? [];
    const fields = { ...(size && { [field]: size }), ...(signed("+").length && { toppings: signed("+") }) };
    return { item, quantity: Number(quantity), fields, without: signed("-") };
  });
  const focus = lines.findIndex((line) => /[*?]/.test(line));
  return { menu, items, focus: focus < 0 ? undefined : focus, asked: written.includes("?") ? "size" : undefined };
}

const shown = ({ quantity, item, fields, without }: Item) =>
  [
    quantity,
    item,
    ...Object.values(fields).filter((value) => !Array.isArray(value)),
    ...Object.values(fields).flatMap((value) => (Array.isArray(value) ? value.map((each) => `+${each}`) : [])),
    ...without.map((value) => `-${value}`),
  ].join(" ");

/** The list after a turn, then each unclear edit after a `?` and each unknown thing after a `!`. */
function after(text: string, before: string, locale: Locale, menu = MENUS[locale.language]): string {
  const list = listOf(before, menu);
  const { edits, unknown } = editsIn(text, list, locale);
  const items = edits.reduce((lines, edit) => edited(lines, edit, menu), list.items);
  const unclear = edits.flatMap((edit) => {
    if (edit.type !== "add") return edit.lines.length > 1 ? `?${edit.type} ${edit.lines.join("/")}` : [];
    const { among, quantity = 1, fields = {}, without = [] } = edit;
    return among.length > 1 ? `?${shown({ item: among.join("/"), quantity, fields, without })}` : [];
  });
  return [...tidied(items).map(shown), ...unclear, ...unknown.map((words) => `!${words}`)].join(", ");
}

/** A test for each line of `list before | words | list after`, which is `=` if it is the same. */
function orders(locale: Locale, table: string, menu?: Menu) {
  const rows = table
    .trim()
    .split("\n")
    .map((row) => row.split("|").map((cell) => cell.trim()));
  test.each(rows)("[%s] %s", (before, text, wanted) => {
    const list = wanted === "=" ? before.replace(/[*?]/, "") : wanted;
    expect(after(text, before, locale, menu)).toBe(list);
    expect(after(text.replace(/[,.?¿]/g, ""), before, locale, menu), "with no punctuation").toBe(
      list.replace(/(?<=!.*)\./g, ""),
    );
  });
}

describe("English", () => {
  orders(
    en,
    `
    | two large pepperonis, no mushrooms on one, and three Cokes | 1 pep L, 1 pep L -mush, 3 coke
    | a couple of Cokes and a dozen garlic breads | 2 coke, 12 bread
    | three dozen Sprites and half a dozen salads | 36 sprite, 6 salad
    1 coke | another Coke | 2 coke
    1 coke, 1 pep L* | one more | 1 coke, 2 pep L
    2 pep L | same again | 4 pep L
    | two pizzas, one margherita and one pepperoni | 1 pep, 1 marg
    | two pizzas and a margherita | 1 marg, ?2 marg/pep/four
    | two margheritas, one large and one small | 1 marg S, 1 marg L
    | two Cokes, one diet | 1 coke, 1 dc
    | a large and a small pepperoni | 1 pep L, 1 pep S
    | a large pepperoni and a small | 1 pep L, 1 pep S
    | a margherita, large | 1 marg L
    | a margherita and a pepperoni, both large | 1 marg L, 1 pep L
    1 marg, 1 pep, 1 coke | olives on both | 1 marg +olive, 1 pep +olive, 1 coke
    | a Coke and a Diet Coke | 1 coke, 1 dc
    | a large pizza with olives | ?1 marg/pep/four L +olive
    | a Coke or a Sprite | ?1 coke/sprite
    | a margherita with pepperoni | 1 marg +pp
    | a margherita with olives and a pepperoni | 1 marg +olive, 1 pep
    | two four cheese pizzas, a seven up and two fish and chips | 2 four, 1 up, 2 fish
    | two 14 inch pepperonis and an extra large margherita | 2 pep L, 1 marg XL
    | a pepperoni and a Coke, no mushrooms | 1 pep -mush, 1 coke
    | a margherita without onions or olives, extra cheese | 1 marg +ch -onion -olive
    | two cans of Coke | 2 coke
    1 pep | hold the mushrooms | 1 pep -mush
    1 pep +olive | take off the olives | 1 pep
    1 pep, 1 marg | take the onions and olives off the pepperoni | 1 pep -onion -olive, 1 marg
    1 pep +mush | I don't want mushrooms on it | 1 pep
    1 pep | I don't think I want olives | =
    1 four | no cheese | 1 four -ch
    1 marg +pp | remove the pepperoni | 1 marg
    1 marg, 1 pep | add olives to the margherita | 1 marg +olive, 1 pep
    1 marg, 1 pep | add pepperoni to the margherita | 1 marg +pp, 1 pep
    1 pep -mush, 1 marg | put the mushrooms back | 1 pep, 1 marg
    1 pep +olive | mushrooms instead of olives | 1 pep +mush
    1 pep +olive | change the olives to mushrooms | 1 pep +mush
    1 pep, 2 coke | make that three | 1 pep, 3 coke
    2 coke, 1 pep | actually make the Cokes diet | 2 dc, 1 pep
    2 pep L | make it a medium | 2 pep M
    2 pep L | make one of them small | 1 pep L, 1 pep S
    1 pep L, 1 pep M | make the large pepperoni small | 1 pep S, 1 pep M
    1 marg L, 1 coke | change the margherita to a pepperoni | 1 pep L, 1 coke
    1 coke, 1 pep | a Sprite instead of the Coke | 1 sprite, 1 pep
    1 coke, 1 pep | I'll have a Sprite instead | 1 sprite, 1 pep
    1 coke, 1 pep | cancel the Coke and give me a Sprite instead | 1 pep, 1 sprite
    3 coke, 1 pep | only one Coke | 1 coke, 1 pep
    3 coke* | just two | 2 coke
    1 coke, 2 pep | no mushrooms on the second one | 1 coke, 1 pep, 1 pep -mush
    2 pep | the first one large and the second one small | 1 pep S, 1 pep L
    1 pep S*, 1 pep | the other one large | 1 pep S, 1 pep L
    3 coke, 1 pep | I said two, not three | 2 coke, 1 pep
    | two, no, three Cokes | 3 coke
    | a Coke, sorry, a Sprite | 1 sprite
    | two Cokes and a salad, sorry, three Cokes | 3 coke, 1 salad
    | a large, no, medium pepperoni | 1 pep M
    | a margherita with olives, sorry, mushrooms | 1 marg +mush
    | a Coke, scratch that, a Sprite | 1 sprite
    1 coke, 1 sprite | remove the Coke, sorry, the Sprite | 1 coke
    1 bread, 1 coke | scratch the garlic bread | 1 coke
    1 bread, 1 coke, 1 salad | drop the bread and the salad | 1 coke
    1 pep, 1 coke | no Coke after all | 1 pep
    3 coke | take one Coke off | 2 coke
    1 salad, 1 coke | I don't want the salad | 1 coke
    1 coke | remove the salad | =
    1 coke | don't forget the Coke | =
    1 marg, 1 pep | remove the pizza | 1 marg, 1 pep, ?remove 0/1
    1 marg?, 1 pep | large | 1 marg L, 1 pep
    2 marg? | one large and one medium | 1 marg M, 1 marg L
    1 marg?, 1 pep | one large and one medium | 1 marg L, 1 pep M
    1 marg?, 1 pep | large for both | 1 marg L, 1 pep L
    1 marg? | a large margherita | 1 marg L
    1 marg, 1 pep | large | 1 marg, 1 pep, ?change 0/1
    1 marg S, 1 pep, 1 coke | large | 1 marg S, 1 pep L, 1 coke
    1 pep M | no, I said a large pepperoni | 1 pep L
    2 coke | yes, two Cokes, that's right | =
    2 coke | yes, and a Coke | 3 coke
    | do you have Sprite? I'll take two | 2 sprite
    | do you have Sprite? | =
    | could you add a salad | 1 salad
    | two Cokes for pickup at six, it's for Sam, 202 555 0143 | 2 coke
    | a margherita for two, 14 Olive Street | 1 marg
    2 coke* | at six, no, make that seven | =
    2 coke* | the pizza was cold last time | =
    | I'd like to place an order for delivery | =
    | I have a dog | =
    | can I get a lasagne and a margherita with anchovies | 1 marg, !a lasagne, !anchovies
    | a Coke with mushrooms | 1 coke, !mushrooms
    | I'd like a cherry Coke | !a cherry Coke
    | I'd like a chicken pizza | !a chicken pizza
    | two margheritas, 14 Elm | 2 marg
    1 pep | everything but olives | =
    1 pep | olives, no | 1 pep -olive
    1 pep, 1 coke | cancel everything, except the Coke | =
    2 coke* | make it for six | =
    | 150 Cokes | !150 Cokes
  `,
  );
});

describe("Spanish", () => {
  orders(
    es,
    `
    | dos pizzas grandes de pepperoni sin champiñones | 2 pep L -mush
    | quiero dos pepperonis grandes, una sin champiñones, y tres cocas | 1 pep L, 1 pep L -mush, 3 coke
    | un par de ensaladas y media docena de panes de ajo | 2 salad, 6 bread
    1 coke | otra coca | 2 coke
    1 pep L | una más | 2 pep L
    | dos pizzas, una margarita y una de pepperoni | 1 pep, 1 marg
    | dos margaritas, una grande y otra pequeña | 1 marg S, 1 marg L
    | una margarita con pepperoni y una cuatro quesos | 1 marg +pp, 1 four
    | un pescado con papas y una Coca-Cola light | 1 fish, 1 dc
    1 marg, 1 pep | las dos grandes | 1 marg L, 1 pep L
    1 marg, 1 pep | aceitunas en las dos | 1 marg +olive, 1 pep +olive
    1 pep | sin cebolla ni aceitunas | 1 pep -onion -olive
    1 marg +olive, 1 pep | quítele las aceitunas a la margarita | 1 marg, 1 pep
    1 marg, 1 pep | a la margarita póngale champiñones | 1 marg +mush, 1 pep
    1 pep | no quiero champiñones | 1 pep -mush
    2 coke | que sean tres | 3 coke
    2 coke | que las cocas sean light | 2 dc
    1 pep L | mejor mediana | 1 pep M
    1 marg L | cambie la margarita por una de pepperoni | 1 pep L
    1 coke, 1 pep | un Sprite en vez de la coca | 1 sprite, 1 pep
    3 coke | solo una coca | 1 coke
    2 pep | la segunda sin champiñones | 1 pep, 1 pep -mush
    1 pep S*, 1 pep | la otra grande | 1 pep S, 1 pep L
    3 coke | dije dos, no tres | 2 coke
    | dos, no, tres cocas | 3 coke
    | una coca, perdón, un Sprite | 1 sprite
    1 bread, 1 coke | quite el pan de ajo | 1 coke
    1 salad, 1 coke | la ensalada ya no la quiero | 1 coke
    3 coke | una coca menos | 2 coke
    2 marg? | una grande y una mediana | 1 marg M, 1 marg L
    2 coke | sí, dos cocas, así es | =
    | ¿tienen Sprite? deme dos | 2 sprite
    | dos cocas para las seis, a nombre de Margarita | 2 coke
    | una ensalada, calle Olmo 14 | 1 salad
    | quiero una lasaña y una margarita con anchoas | 1 marg, !una lasaña, !anchoas
  `,
  );
});

describe("Russian", () => {
  orders(
    ru,
    `
    | две большие пепперони, одну без грибов, и три колы | 1 pep L, 1 pep L -mush, 3 coke
    | пару салатов и пять кол | 2 salad, 5 coke
    | маргариту, чесночный хлеб и колы две штуки | 1 marg, 1 bread, 2 coke
    1 coke | ещё одну колу | 2 coke
    1 pep L | ещё одну такую же | 2 pep L
    | две пиццы, одну маргариту и одну пепперони | 1 pep, 1 marg
    | две маргариты, одну большую и одну маленькую | 1 marg S, 1 marg L
    | большую и маленькую пепперони | 1 pep L, 1 pep S
    | маргариту с пепперони и две четыре сыра | 1 marg +pp, 2 four
    1 marg, 1 pep | обе большие | 1 marg L, 1 pep L
    1 marg, 1 pep | добавьте оливки в маргариту | 1 marg +olive, 1 pep
    1 marg +olive, 1 pep | уберите оливки из маргариты | 1 marg, 1 pep
    1 marg, 1 pep | маргариту без лука и оливок | 1 marg -onion -olive, 1 pep
    1 pep | грибы не кладите | 1 pep -mush
    1 pep -mush | верните грибы | 1 pep
    2 coke | сделайте три | 3 coke
    2 coke | колу сделайте диетической | 2 dc
    1 marg L | замените маргариту на пепперони | 1 pep L
    1 coke | колу поменяйте на два спрайта | 2 sprite
    1 coke, 1 pep | спрайт вместо колы | 1 sprite, 1 pep
    3 coke | только одну колу | 1 coke
    2 pep | вторую без грибов | 1 pep, 1 pep -mush
    2 pep | без грибов на одной | 1 pep, 1 pep -mush
    3 coke | я сказал две, а не три | 2 coke
    | две, нет, три колы | 3 coke
    | колу, ой, спрайт | 1 sprite
    1 salad, 1 coke | салат не надо | 1 coke
    3 coke | уберите одну колу | 2 coke
    2 marg? | одну большую и одну среднюю | 1 marg M, 1 marg L
    2 coke | да, две колы, всё верно | =
    | у вас есть спрайт? давайте два | 2 sprite
    | две колы к шести, улица Ленина, дом 14 | 2 coke
    | меня зовут Маргарита | =
    | мне две лазаньи и маргариту с анчоусами | 1 marg, !две лазаньи, !анчоусами
  `,
  );
});

describe("looser speech", () => {
  const bakery: Menu = {
    options: options(
      "cr: butter croissant, al: almond croissant, loaf: sourdough loaf, cookie: oatmeal cookie, cake: birthday cake, latte",
    ),
    fields: {
      flavour: { options: options("choc: chocolate, van: vanilla"), for: ["cake"] },
      milk: { options: options("oat: oat milk, whole: whole milk"), for: ["latte"] },
    },
  };
  const florist: Menu = {
    options: options("rose: rosa, tulip: tulipán, sun: girasol, ramo: ramo de novia, card: tarjeta de felicitación"),
    fields: { colour: { options: options("red: rojo, white: blanco, yellow: amarillo"), for: ["rose", "tulip"] } },
  };
  const parts: Menu = {
    options: options(
      "oil: масляный фильтр, air: воздушный фильтр, plug: свеча зажигания, pads: тормозные колодки, wiper: дворник",
    ),
    fields: { axle: { options: options("front: передние, rear: задние"), for: ["pads"] } },
  };
  orders(
    en,
    `
    | hi yeah I was hoping to get a medium margherita and, um, a couple Sprites if that's okay | 1 marg M, 2 sprite
    | we're gonna need three large pepperonis, and put onions on two of them | 1 pep L, 2 pep L +onion
    | one pepperoni for me and my wife will have the Caesar salad | 1 pep, 1 salad
    2 coke, 1 pep L | you know what, let's not do the Cokes | 1 pep L
    1 pep L, 1 coke | oh and could I get that pizza with no onions | 1 pep L -onion, 1 coke
    1 marg M, 1 bread | can we go up to a large on the margherita | 1 marg L, 1 bread
    2 sprite, 1 salad | sorry, that should be three Sprites | 3 sprite, 1 salad
    1 pep L +olive | my son can't stand olives so leave those off | 1 pep L
    | large pepperoni, small margherita, two garlic breads, that's it | 1 pep L, 1 marg S, 2 bread
    1 salad, 2 coke | the salad can go | 2 coke
    3 coke | swap one of the Cokes for a 7 Up | 2 coke, 1 up
    1 marg L, 1 pep L | neither of them with onions please | 1 marg L -onion, 1 pep L -onion
    1 pep L | do me a favour and chuck a garlic bread in as well | 1 pep L, 1 bread
    2 bread | I think one garlic bread is enough | 1 bread
    | a Diet Coke and a large margherita, easy on the cheese | 1 dc, 1 marg L
  `,
  );
  orders(
    en,
    `
    | I'll grab half a dozen almond croissants and two sourdough loaves | 6 al, 2 loaf
    | a chocolate birthday cake for Saturday, it's for my daughter, she's turning six | 1 cake choc
    | two lattes, one with oat milk, and four of the oatmeal cookies | 1 latte, 1 latte oat, 4 cookie
    1 cake choc | could the cake be vanilla rather than chocolate | 1 cake van
    4 cookie, 1 loaf | bring the cookies down to two | 2 cookie, 1 loaf
  `,
    bakery,
  );
  orders(
    es,
    `
    | buenas noches, le encargo una margarita mediana y dos refrescos de Sprite | 1 marg M, 2 sprite
    | me gustaría pedir tres de pepperoni, dos familiares y una chica | 1 pep S, 2 pep XL
    1 pep L, 2 coke | sabe qué, las cocas mejor no | 1 pep L
    1 marg M | ¿me la puede hacer grande? | 1 marg L
    1 pep L, 1 salad | ah, y a la pizza no le ponga cebolla | 1 pep L -onion, 1 salad
    2 sprite | no son dos, son cuatro | 4 sprite
    3 coke | cámbieme una de las cocas por un Sprite | 2 coke, 1 sprite
    | para mí una ensalada y para mi hijo una cuatro quesos chica | 1 salad, 1 four S
    1 marg L | échele también aceitunas y tantito queso | 1 marg L +olive +ch
    2 bread | con un pan de ajo alcanza | 1 bread
    1 marg L, 1 pep L | ninguna con cebolla | 1 marg L -onion, 1 pep L -onion
    | pues nada, ponme dos coca colas y una de cuatro quesos, pero que no lleve aceitunas | 2 coke, 1 four -olive
    1 salad, 1 coke | siempre no quiero la ensalada, gracias | 1 coke
    1 pep M | y de tomar una coquita | 1 pep M, 1 coke
    1 pep L, 1 marg L | la de pepperoni que sea mediana | 1 pep M, 1 marg L
  `,
  );
  orders(
    es,
    `
    | quisiera una docena de rosas rojas y seis tulipanes blancos para el viernes | 12 rose red, 6 tulip white
    | diez rosas, cinco blancas y cinco amarillas | 5 rose yellow, 5 rose white
    12 rose red | en vez de rojas que sean blancas | 12 rose white
    3 sun | súbale a cinco girasoles | 5 sun
    6 tulip white | ¿me le puede incluir una tarjeta? es para mi mamá | 6 tulip white, 1 card
  `,
    florist,
  );
  orders(
    ru,
    `
    | здравствуйте, я бы хотела заказать среднюю маргариту и парочку спрайтов | 1 marg M, 2 sprite
    | так, значит, три пепперони, две из них большие, одна маленькая | 1 pep S, 2 pep L
    1 pep L, 2 coke | знаете, давайте без колы | 1 pep L
    1 marg M | а можно её побольше, большую | 1 marg L
    1 pep L, 1 salad | только в пиццу лук не кладите, пожалуйста | 1 pep L -onion, 1 salad
    2 sprite | спрайта не два, а четыре | 4 sprite
    3 coke | одну колу поменяйте на спрайт | 2 coke, 1 sprite
    | мне цезарь, а жене маленькую четыре сыра | 1 salad, 1 four S
    1 marg L | и сыра туда побольше | 1 marg L +ch
    2 bread | хлеба хватит одного | 1 bread
    1 salad, 1 coke | от салата, пожалуй, откажусь | 1 coke
    1 pep L | и попить что-нибудь, ну пусть будет спрайт | 1 pep L, 1 sprite
    1 marg L +olive | я оливки не ем, уберите их | 1 marg L
    | две маргариты на Садовую пять, квартира двенадцать | 2 marg
  `,
  );
  orders(
    ru,
    `
    | нужен масляный фильтр и четыре свечи | 1 oil, 4 plug
    | комплект передних колодок и два дворника, заберу завтра в десять | 1 pads front, 2 wiper
    1 pads front | колодки не передние, а задние | 1 pads rear
    4 plug, 1 oil | свечей давайте шесть | 6 plug, 1 oil
    1 oil | фильтр мне нужен воздушный, а не масляный | 1 air
  `,
    parts,
  );
});

describe("more loose speech", () => {
  orders(
    en,
    `
    | yeah hi, let me get uh two medium four cheese, one of them with mushrooms | 1 four M, 1 four M +mush
    | just a small pepperoni tonight thanks | 1 pep S
    1 pep L, 2 coke | sorry can you make that three Cokes not two | 1 pep L, 3 coke
    1 pep L, 1 bread | we don't need the garlic bread anymore | 1 pep L
    1 marg L +onion | I never asked for onions | 1 marg L
    2 pep L | one of those should be a margherita | 1 pep L, 1 marg L
    1 pep L, 1 coke | throw in a couple more Cokes | 1 pep L, 3 coke
    | three margheritas, all medium, two with extra cheese | 1 marg M, 2 marg M +ch
    1 marg L | I'd rather have the pepperoni | 1 pep L
    1 salad | and a Sprite to drink, and that'll be everything | 1 salad, 1 sprite
    1 pep L | make sure there's no onions on that | 1 pep L -onion
    1 pep L, 1 sprite | no drinks actually, lose the Sprite | 1 pep L
    | my name's Dana and I'd like two Caesar salads for 6:30 | 2 salad
    1 marg S, 1 marg L | cancel the small one | 1 marg L
    1 pep L | is the garlic bread any good | =
  `,
  );
  orders(
    es,
    `
    | hola, ¿me manda dos margaritas familiares y un Sprite, por favor? | 2 marg XL, 1 sprite
    | una de pepperoni mediana con extra queso pero sin cebolla | 1 pep M +ch -onion
    1 pep L, 2 coke | perdone, son tres cocas, no dos | 1 pep L, 3 coke
    1 pep L, 1 bread | el pan de ajo quítelo | 1 pep L
    1 marg L +onion | yo no pedí cebolla | 1 marg L
    2 pep L | una de ellas que sea margarita | 1 pep L, 1 marg L
    1 pep L, 1 coke | agrégueme otras dos cocas | 1 pep L, 3 coke
    | tres margaritas, todas medianas, dos con aceitunas | 1 marg M, 2 marg M +olive
    1 marg L | mejor deme una de pepperoni en lugar de esa | 1 pep L
    1 salad | y un Sprite, con eso sería todo | 1 salad, 1 sprite
    1 marg S, 1 marg L | cancele la chica | 1 marg L
    | habla Lucía, quería dos ensaladas para las ocho y media | 2 salad
    1 pep L | ¿la ensalada trae pollo? | =
    2 coke | déjelo en una sola coca | 1 coke
    1 pep L | la cebolla se la quita por favor | 1 pep L -onion
  `,
  );
  orders(
    ru,
    `
    | алло, можно две семейные маргариты и один спрайт | 2 marg XL, 1 sprite
    | среднюю пепперони с двойным сыром, но без лука | 1 pep M +ch -onion
    1 pep L, 2 coke | извините, колы три, а не две | 1 pep L, 3 coke
    1 pep L, 1 bread | хлеб уберите из заказа | 1 pep L
    1 marg L +onion | я лук не просил | 1 marg L
    2 pep L | одну из них сделайте маргаритой | 1 pep L, 1 marg L
    1 pep L, 1 coke | добавьте ещё пару банок колы | 1 pep L, 3 coke
    | три маргариты, все средние, две с оливками | 1 marg M, 2 marg M +olive
    1 marg L | давайте лучше пепперони вместо неё | 1 pep L
    1 salad | и спрайт, больше ничего | 1 salad, 1 sprite
    1 marg S, 1 marg L | маленькую отмените | 1 marg L
    | это Анна, мне два цезаря на полвосьмого | 2 salad
    2 coke | оставьте одну колу | 1 coke
    1 pep L | чтобы лука не было | 1 pep L -onion
  `,
  );
});

describe("edits", () => {
  const read = (text: string, before = "") => editsIn(text, listOf(before, MENUS.en), en);

  test("count lines as the earlier edits leave them, and keep their words", () => {
    expect(read("remove the Coke, and olives on one pepperoni", "1 coke, 2 pep").edits).toEqual([
      { type: "remove", lines: [0], words: "remove the Coke" },
      { type: "change", lines: [0], count: 1, fields: { toppings: ["olive"] }, words: "and olives on one pepperoni" },
    ]);
  });

  test.each([
    ["two Cokes for pickup at six", "", ["two Cokes"]],
    ["at six, I'd like a lasagne and a Coke", "", ["I'd like a lasagne and a Coke"]],
    ["yes, two Cokes", "2 coke", ["yes, two Cokes"]],
    ["a margherita, easy on the cheese", "", ["a margherita"]],
    ["remove the salad", "1 coke", []],
  ])("cover only what they explain: %s", (text, before, wanted) => {
    expect(read(text, before).covered.map(({ from, to }) => text.slice(from, to))).toEqual(wanted);
  });

  test("keep within the limits", () => {
    expect(after(`make that ${MOST_OF_AN_ITEM + 1}`, "2 coke", en)).toBe("2 coke, !100");
    const { edits, unknown } = read(
      "a salad and a Sprite",
      Array(MOST_LINES - 1)
        .fill("1 coke")
        .join(", "),
    );
    expect([edits.length, unknown]).toEqual([1, ["a Sprite"]]);
    expect(after("", "60 coke, 60 coke, 1 coke", en)).toBe("61 coke, 60 coke");
  });

  test("drop the fields that a new item cannot have", () => {
    const { items, menu } = listOf("1 pep L +olive -mush", MENUS.en);
    expect(edited(items, { type: "change", lines: [0], item: "coke" }, menu).map(shown)).toEqual(["1 coke"]);
  });
});

describe.each([
  [
    en,
    "without olives / no olives / hold the olives / I don't want olives",
    "a two one 0 100 the it both other second no sorry not and or with on for of off more make remove add instead only same , , .",
  ],
  [
    es,
    "sin aceitunas / no quiero aceitunas / quite las aceitunas",
    "una dos 0 100 la las esa ambas otra segunda no perdón y o con en por de menos más cambie quite agregue solo , , .",
  ],
  [
    ru,
    "без оливок / уберите оливки / оливки не надо",
    "одну две 0 100 её обе другую вторую нет ой не и или с на в из ещё замените уберите добавьте вместо только , , .",
  ],
])("any words in $language", (locale, denials, small) => {
  const menu = MENUS[locale.language];
  const labels = [menu, ...Object.values(menu.fields)]
    .flatMap(({ options }) => options)
    .filter(({ value }) => value !== "olive");
  const word = fc.oneof(fc.constantFrom(...small.split(" ")), fc.constantFrom(...labels.map(({ label }) => label)));
  const words = fc.array(word, { maxLength: 10 }).map((all) => all.join(" "));
  const lists = fc.constantFrom("", "2 pep?", "1 marg L, 3 pep S -mush*, 2 coke", "99 coke, 1 four +onion");

  test("leave a sound list, with nothing on it that was denied", () => {
    const denial = fc.constantFrom(...denials.split(" / "));
    const property = fc.property(words, denial, words, lists, (first, denied, rest, before) => {
      const list = listOf(before, menu);
      let { items } = list;
      for (const edit of editsIn(`${first}, ${denied}, ${rest}`, list, locale).edits) {
        if (edit.type !== "add") for (const line of edit.lines) expect(items[line]).toBeDefined();
        if (edit.type !== "remove") expect(edit.fields?.toppings ?? []).not.toContain("olive");
        items = edited(items, edit, menu);
      }
      for (const { quantity } of items)
        expect(Number.isInteger(quantity) && quantity > 0 && quantity <= MOST_OF_AN_ITEM).toBe(true);
    });
    fc.assert(property, { seed: 7, numRuns: 500 });
  });
});
