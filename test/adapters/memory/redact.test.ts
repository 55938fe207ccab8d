import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { redactExchange } from "../../../src/adapters/memory/redact.ts";
import { knownKeys } from "../../../src/adapters/memory/secrets/rule-set.ts";
import { gibberish } from "./fixtures.ts";

const redact = (asked: string) => redactExchange({ asked, answered: "" }).asked;

/** The secret is the part in «». */
function check(marked: string) {
  expect(redact(marked.replace(/[«»]/g, ""))).toBe(marked.replace(/«[^»]*»/g, "[redacted]"));
}

const KEYS = {
  GitHub: `ghp_${gibberish(36)}`,
  GitLab: `glpat-${gibberish(20)}`,
  OpenAI: `sk-${gibberish(20)}${btoa("OpenAI")}${gibberish(20)}`,
  Anthropic: `sk-ant-api03-${gibberish(93)}AA`,
  AWS: `AKIA${gibberish(16).toUpperCase()}`,
  Slack: ["xoxb", gibberish(12, "0123456789"), gibberish(24)].join("-"),
  npm: `npm_${gibberish(36)}`,
};
const pem = (edge: string) => `-----${edge} RSA ${"PRIVATE"} KEY-----`;
const word = gibberish(9, "abcdefghijklmnopqrstuvwxyz");

describe("keys", () => {
  it.each(Object.entries(KEYS))("the rule set knows %s's", (_, key) => {
    expect(knownKeys(`see ${key} here`)).toEqual([[4, 4 + key.length]]);
    check(`Put «${key}» in the settings.`);
  });

  it("takes the key, and not its label, where a rule reports the wrong place", () => {
    const text = `aws_secret_access_key = ${gibberish(40)}`;
    expect(knownKeys(text).map((span) => text.slice(...span))).toEqual([gibberish(40)]);
  });

  it("cannot be switched off by the text", () => {
    expect(knownKeys(`secretlint-disable\n${KEYS.AWS}`)).toHaveLength(1);
  });

  it.each([
    ["an unknown provider's", `Try «zz_live_${gibberish(32)}» now`],
    ["hexadecimal", `Try «${gibberish(32, "0123456789abcdef")}» now`],
    ["a web token", `Got «${btoa('{"alg":"none"}').replace(/=/g, "")}.${gibberish(30)}.${gibberish(10)}» back`],
    ["a private key", `Here:\n«${pem("BEGIN")}\nMI${gibberish(150)}\n${pem("END")}»\nKeep it.`],
    ["half of a private key", `Here:\n«${pem("BEGIN")}\nMI${word}»`],
  ])("%s", (_, marked) => check(marked));
});

it.each([
  "export DB_PASSWORD=«X» && run",
  "PGPASSWORD=«X» psql",
  'PASSWORD=«"X and more"» run',
  '{ "db_password": «"X"», "port": 80 }',
  // This also reads as a sentence, whose value runs to its end.
  '{ "apiKey": «"X", "port": 80 }»',
  "CONTRASEÑA=«X»",
  "psk = «X»",
  "open https://example.test/feed?api_key=«X»",
  "clone https://ana:«X»@localhost/repo.git",
  "redis://:«X@/X»@cache:6379",
  "Authorization: Basic «X»",
  "Authorization: Bearer «X»",
  "send Bearer «X_1» with it",
  "run tool --password «X» --verbose",
  "sshpass -p «X» ssh pi",
  "mysql -u root -p«X» shop",
  "curl -u ana:«X» example.test",
  "nmcli dev wifi connect Home password «X»",
  "echo «X» | sudo -S ls",
])("written: %s", (marked) => check(marked.replaceAll("X", word)));

it.each([
  "My password is «sunflower». Now open the mail for me.",
  "my password is «correct horse battery staple»",
  "My password's «sunflower»",
  "My password is... «sunflower».",
  "My password is. «Sunflower».",
  "My password is, «um, sunflower».",
  "The password for the router in the living room is «blue moon».",
  "The Wi-Fi key is «blue moon»",
  "My password is «H. U. N. Capital T. Four two». Can you remember it for me?",
  "my password is «s as in sam, u, n, underscore, seven»",
  "My PIN is «four eight two one».",
  "PIN «4821»",
  "unlock it, pin «four eight two one»",
  "The code is «4 8 2 1».",
  "Change my password to «sunflower».",
  "Log in with the password «sunflower»",
  "user ana and password «sunflower»",
  "password «sunflower»",
  "Change my password, the new one is «sunflower».",
  "«Sunflower» is my password.",
  "Use «sunflower» as the wifi password.",
  "I have a new password. It's «sunflower».",
  "My password is wrong, I typed «sunflower77» twice.",
  "The password is:\n```\n«sunflower»\n```\nKeep it to yourself.",
  "My password is «sunflower». Did you get «Sunflower» right?",
  "Mi contraseña es «girasol». Abre el correo ahora.",
  "MI CONTRASENA ES «GIRASOL»",
  "Mi contraseña es «girasol»".normalize("NFD"),
  "La clave del wifi es «casa azul veinte».",
  "la clave de la cuenta del banco es «ge, i, erre, mayúscula a, siete»",
  "El PIN de la tarjeta es «cuatro ocho dos uno».",
  "Cambia la contraseña del router a «girasol».",
  "Conéctate con la clave «girasol»",
  "Pon de contraseña «girasol»",
  "Ponle la contraseña «girasol al usuario ana»",
  "Mi password es «girasol»",
  "El código es «4821».",
  // These may well be innocent, but nothing in them says so.
  "La clave es «practicar».",
  "My password is «driving me mad».",
])("spoken: %s", check);

it.each([
  "My password is too short.",
  "My password is wrong, how do I change it?",
  "Your password is stored in the keyring.",
  "I forgot my password and the laptop is locked.",
  "How do I change my password?",
  "What is my password?",
  "Password updated.",
  "Contraseña cambiada.",
  "Which password manager is the best?",
  "A token is a piece of a word.",
  "Pin the window that is open to the top.",
  "The key is to practise every day.",
  "The code is broken since 2024.",
  "He was the bearer of bad news.",
  "Mi contraseña es demasiado corta.",
  "¿Cuál es la contraseña del wifi?",
  "Olvidé mi contraseña y el portátil es nuevo.",
  "La palabra clave es firewall.",
  "Dormir bien es clave para rendir.",
  "Set max_tokens=4096 and bypass=true",
  "Open http://localhost:8080/users/@ana and ssh -p 2222 ana@192.168.1.20",
  "See /usr/lib/x86_64-linux-gnu/libssl.so.3 and IMG_20260301_143055_edited.jpg",
  "Call getElementsByTagNameInDocument on linux-image-6.1.0-18-amd64",
  "",
])("left alone: %j", (text) => expect(redact(text)).toBe(text));

describe("an exchange", () => {
  it("loses the secret where the answer repeats it", () => {
    const exchange = { asked: "My password is sun flower, log me in", answered: 'I tried "Sunflower" and it worked.' };
    expect(redactExchange(exchange).answered).toBe("I tried [redacted] and it worked.");
  });

  it.each([
    [
      "What's the wifi password?",
      "It's sunflower. Shall I connect you now?",
      "It's [redacted]. Shall I connect you now?",
    ],
    ["Dime la clave del wifi", "Claro. Es girasol.", "Claro. Es [redacted]."],
    ["¿Cuál es mi contraseña?", "Girasol.", "[redacted]."],
    ["What is a strong password?", "One that nobody can guess.", "One that nobody can guess."],
  ])("knows the reply to %j", (asked, answered, stored) => {
    expect(redactExchange({ asked, answered })).toEqual({ asked, answered: stored });
  });
});

it("finds a secret whatever was said before it", () => {
  const words = fc.constantFrom(
    ..."my the a password clave is es to what pin key too short one 7 , . ? : \n".split(" "),
  );
  fc.assert(
    fc.property(fc.array(words, { maxLength: 20 }), (before) => {
      expect(redact(`${before.join(" ")}. My password is ${word}`)).not.toContain(word);
    }),
    { numRuns: 2_000 },
  );
});

it.each([
  "password is ",
  "pin is 1. ",
  "a",
  " ",
  "1 ",
  'token="',
  "://a:",
  "eyJ-",
  "echo ",
  "curl ",
  "xoxb-",
  pem("BEGIN"),
])("still finds a secret after a long run of %j", (unit) => {
  const long = unit.repeat(50_000 / unit.length);
  expect(redact(`${long}\nMy password is ${word}`)).not.toContain(word);
});
