// Every repetition in these patterns is bounded or anchored to the start of a run, which keeps the time linear.
import { parseDay } from "../days.ts";
import { phraseAt } from "../grammar/grammar.ts";
import { fold, tokensOf } from "../grammar/tokens.ts";
import { byLocale, memoized } from "../memo.ts";
import type { Pack } from "../pack.ts";
import { packFor } from "../packs/index.ts";
import type { Locale } from "../types.ts";
import { LONGEST_QUANTITY, sayDecimal, sayDigits, sayPhone } from "./numbers.ts";
import type { Currency } from "./speech.ts";
import { groupedPhone, sayDate } from "./spoken.ts";

type Pass = (text: string, pack: Pack, locale: Locale) => string;

const AMOUNT = String.raw`\d{1,15}(?:[.,]\d{1,6}){0,5}`;
const PESO_REGIONS = new Set(["MX", "AR", "CL", "CO", "UY", "DO", "CU"]);
const CURRENCIES: Readonly<Record<string, Currency>> = {
  "€": "euro",
  EUR: "euro",
  "£": "pound",
  GBP: "pound",
  USD: "dollar",
  MXN: "peso",
};

const addresses: Pass = (text, { speech }) => {
  const symbols: Readonly<Record<string, string>> = speech.symbols;
  return text.replace(
    /(?<![\w.+-])(?:[\w.+-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,5}|(?:https?:\/\/|www\.)[\w./-]{0,200}\w\/?|[\w-]{1,63}\.(?:com|org|net)\b)/g,
    (address) =>
      address
        .replace(/^https?:\/\/(?:www\.)?|^www\.|\/$/g, "")
        .replace(/\d+|[@._+/-]/g, (part) => ` ${symbols[part] ?? sayDigits(part, speech)} `)
        .replace(/ +/g, " ")
        .trim(),
  );
};

const dates: Pass = (text, { speech }, locale) =>
  text.replace(/\b(\d{4}-\d\d-\d\d)(?:(T)(?=\d\d:)|\b)/g, (written, iso: string, hasTime?: string) => {
    const day = parseDay(iso);
    return day ? sayDate(day, locale, speech) + (hasTime ? ", " : "") : written;
  });

const phones: Pass = (text, { speech }, locale) =>
  text
    .replace(/\+\d{7,15}\b/g, (e164) => sayPhone(groupedPhone(e164, locale), speech))
    .replace(
      /(?<![\w$€£.,:])\+?(?:\d{1,3}[ -]?)?(?:\(\d{2,5}\) ?)?\d{2,5}(?:[ .-]\d{2,6}){1,4}(?![\d:])/g,
      (written) => {
        const isQuantity = /^\d{1,3}(?:\.\d{3})+$|^\d+\.\d+$|^(?:19|20)\d\d-(?:19|20)\d\d$/.test(written);
        return isQuantity || written.replace(/\D/g, "").length < 7 ? written : sayPhone(written, speech);
      },
    );

function splitAmount(written: string, groupMarks: string): [whole: string, fraction?: string] {
  const [, whole = "", mark = "", last = ""] = /^(.*)([.,])(\d+)$/.exec(written) ?? [];
  const isGrouped = groupMarks.includes(mark) && last.length === 3 && whole !== "0";
  return !mark || isGrouped ? [written.replace(/\D/g, "")] : [whole.replace(/\D/g, ""), last];
}

const CODE = "(?:USD|MXN|EUR|GBP)\\b";

const money: Pass = (text, { speech, numbers }, { region }) => {
  const say = (written: string, amount: string, unit: string, scale = 1) => {
    const [whole, fraction = "0"] = splitAmount(amount, speech.groupMarks);
    if (whole.length > LONGEST_QUANTITY) return written;
    const cents = Math.round(Number(`${whole}.${fraction}`) * scale * 100);
    const currency = CURRENCIES[unit] ?? (PESO_REGIONS.has(region) ? "peso" : "dollar");
    return Number.isSafeInteger(cents) ? speech.money(Math.floor(cents / 100), cents % 100, currency) : written;
  };
  const scales = [...numbers.scales.keys()].join("|");
  const signFirst = new RegExp(`([$€£]) ?(${AMOUNT})(?: (${scales})\\b)?(?: (${CODE}))?`, "g");
  const signLast = new RegExp(`(?<![\\d.,])(${AMOUNT}) ?([$€£]|${CODE})`, "g");
  return text
    .replace(signFirst, (written, sign: string, amount: string, scale = "", code = sign) =>
      say(written, amount, code, numbers.scales.get(scale)),
    )
    .replace(signLast, (written, amount: string, unit: string) => say(written, amount, unit));
};

const ranges: Pass = (text, { speech }) =>
  text.replace(
    /(?<=(?<![\w-])\d{1,3}(?::\d\d)?(?: ?[ap]\.?m\.?)?) ?[-–] ?(?=[$€£]?\d{1,3}(?![\d-]))/gi,
    ` ${speech.symbols.range} `,
  );

const times: Pass = (text, { speech, calendar }) => {
  const pattern = String.raw`(?:\b${speech.timePrefix})?(?<![\d:.,])\b([01]?\d|2[0-3])(?::([0-5]\d)(?::00)?)?(?![\d:])(?: ?([ap])(?:\. ?m\b\.?|m\b))?(?:${speech.timeSuffix})?`;
  return text.replace(
    new RegExp(pattern, "gi"),
    (written, hours: string, minutes: string | undefined, half: string | undefined, at: number) => {
      if (!minutes && !half) return written;
      const hour = half ? (Number(hours) % 12) + (fold(half) === "p" ? 12 : 0) : Number(hours);
      const following = text.slice(at + written.length, at + written.length + 30);
      const hasDayPart = phraseAt(calendar.dayParts, tokensOf(following), 0) !== undefined;
      const exact = !hasDayPart && (half !== undefined || hour > 12 || hours.startsWith("0"));
      const said = speech.time(hour, Number(minutes ?? 0), exact);
      return keepingFullStop(written, said, following);
    },
  );
};

/** The dot of an abbreviation may also be the sentence's. */
const keepingFullStop = (written: string, said: string, following: string) =>
  written.endsWith(".") && !following && !said.endsWith(".") ? `${said}.` : said;

const rewrites: Pass = (text, { speech }) =>
  speech.rewrites.reduce((result, [pattern, say]) => result.replace(pattern, say), text);

const abbreviations: Pass = (text, { speech }) =>
  Object.entries(speech.abbreviations).reduce((result, [short, full]) => {
    if (!result.includes(short)) return result;
    const pattern = new RegExp(`(?<![\\p{L}.])${short.replaceAll(".", "\\.")}`, "gu");
    return result.replace(pattern, (written, at: number) =>
      keepingFullStop(written, full, result.charAt(at + written.length)),
    );
  }, text);

const ordinals: Pass = (text, { speech, numbers }) =>
  text.replace(
    /\b([1-9]\d{0,2})(?:\.(?=[ºª]|er))?(\p{L}{1,2})(?![\p{L}\d])/gu,
    (written, digits: string, suffix: string) =>
      numbers.ordinalSuffixes.has(suffix) ? speech.ordinal(Number(digits), suffix) : written,
  );

const signs: Pass = (text, { speech: { symbols } }) =>
  text
    .replace(/(?<=^|[ (])[-−](?=\d)/g, `${symbols.minus} `)
    .replace(/#(?=\d)/g, `${symbols["#"]} `)
    .replace(/(?<= )&(?= )/g, symbols["&"])
    .replace(/(?<=\p{L})(?=\d)|(?<=\d)(?=\p{L})/gu, " ");

const quantities: Pass = (text, { speech, talk }) =>
  text.replace(
    /(\d+(?:[.,]\d{1,9}){0,5})( ?%)?(?=(?: (\p{Ll}{1,30}))?)/gu,
    (_, written: string, percent?: string, next?: string) => {
      // Long or zero-led runs are codes.
      if (/^(?:0\d+|\d{5,})$/.test(written) && !percent) return sayDigits(written, speech);
      const noun =
        next && !percent && (!talk.common.has(fold(next)) || speech.commonNouns.has(fold(next))) ? next : undefined;
      const [whole, fraction] = splitAmount(written, speech.groupMarks);
      const isList = /[.,]\d{1,2}[.,]/.test(written);
      const said = isList
        ? written.replace(/\d+/g, (part) => sayDecimal(part, undefined, speech)).replace(/[.,]/g, ", ")
        : sayDecimal(whole, fraction, speech, noun);
      return percent ? `${said} ${speech.symbols["%"]}` : said;
    },
  );

/** A template's full stop after "p.m.". */
const doubledStops: Pass = (text) => text.replace(/(?<=\.\p{L})\.\.(?!\.)/gu, ".");

/** The more specific a form, the earlier it is read. */
const PASSES = [
  addresses,
  dates,
  phones,
  ranges,
  money,
  times,
  rewrites,
  abbreviations,
  ordinals,
  signs,
  quantities,
  doubledStops,
];

/** The sentence with everything that a voice might misread written out in words. */
export const speakable = memoized(inWords, byLocale);

function inWords(sentence: string, locale: Locale): string {
  const pack = packFor(locale.language);
  return PASSES.reduce((text, pass) => pass(text, pack, locale), sentence);
}
