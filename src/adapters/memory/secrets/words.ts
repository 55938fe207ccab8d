// How each language speaks of a secret. Phrases are in lower case, without accents, apostrophes or hyphens.

export interface SecretWords {
  /** Whatever one of these is said to be is a secret. */
  nouns: string[];
  /** These name a secret only if what follows looks like one: "the code is 4821", but "the code is broken". */
  vagueNouns: string[];
  /** Phrases that hold a noun and name no secret. */
  harmless: string[];
  /** Before a noun, these make it one in general: "a token is…". */
  indefinite: string[];
  /** What starts a longer name: "the password *for* the router is…". */
  qualifiers: string[];
  /** What stands between the name and the value. */
  links: string[];
  /** After one of `changes`, these are links too: "*change* my PIN *to*…". */
  changes: string[];
  changeLinks: string[];
  /** After these, a value follows its noun with no link: "*with the* password…". */
  introductions: string[];
  /** What follows a value that came first: "… *is my* password". */
  backLinks: string[];
  /** What asks for the value. */
  requests: string[];
  /** A clause of nothing but these words is a remark, not a value: "too short". */
  remarks: string[];
  /** So is one that starts with these. */
  remarkOpenings: string[];
  /** What is said in spelling a value, besides letters and digits. */
  spelling: string[];
  /** Patterns for the name of a setting that holds a secret. They must have no unbounded repeat. */
  settings: string[];
}

const list = (phrases: string) => phrases.split(",").map((phrase) => phrase.trim());
const words = (text: string) => text.split(/\s+/);

const ENGLISH: SecretWords = {
  nouns:
    list(`password, passwords, pass word, passphrase, pass phrase, passcode, pass code, passkey, pin, token, apikey,
    api key, access key, secret key, private key, wifi key, wpa key, network key, license key, licence key, product key,
    recovery key, encryption key, security key, client secret, api secret, security code, access code, unlock code,
    verification code, recovery code, backup code, alarm code, door code, one time code, 2fa code, otp, cvv,
    seed phrase, recovery phrase, credentials`),
  vagueNouns: words("key code secret pass combination login"),
  harmless: list(`password manager, password policy, password authentication, password field, password prompt,
    password file, password reset, token limit, token count, gpio pin, rolling pin, public key`),
  indefinite: words("a an"),
  qualifiers: [...words("for of to on at in from that which i we you"), ...list("the new, new one")],
  links: words("is was are its be equals reads remains"),
  changes: words("change changed changing set setting reset update updated switch save saved store remember use"),
  changeLinks: words("to as"),
  introductions: list(
    "with, with the, with my, and, using, using the, use, use the, try, try the, type the, enter the",
  ),
  backLinks: list("is my, is the, is our, is your, was my, was the, as my, as the, as your"),
  requests: list(`what is, whats, what was, what should, what password, which password, tell me, give me, read me,
    remind me, show me, say, spell, need your, need the, please enter, please provide`),
  remarks: words(`too very so not no now still also quite really pretty already being been the same and or but it enough
    again short long weak strong wrong incorrect invalid valid correct right expired expiring required needed missing
    empty secure insecure safe old changed updated set reset saved working rejected accepted compromised leaked
    locked blocked easy hard successfully`),
  remarkOpenings: list(`stored in, stored on, saved in, kept in, used to, used for, used by, required to, required for,
    needed to, needed for, about to, going to, printed on, written on, at least, valid for, valid until`),
  spelling: words(`zero oh one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
    sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety hundred thousand double
    triple capital uppercase lowercase dash hyphen underscore dot exclamation hash dollar asterisk star then alpha
    bravo charlie delta echo foxtrot golf hotel india juliet kilo lima mike november oscar papa quebec romeo sierra
    tango uniform victor whiskey xray yankee zulu`),
  settings: words(String.raw`pass(?:word|wd|phrase|code) secret token (?:api|access|private|secret)key [_?&-]key psk
    (?<!\p{L})(?:pass|pin) (?<=[_;])pwd`),
};

const SPANISH: SecretWords = {
  nouns: list(`contrasena, contrasenas, contrasenia, contra sena, clave, claves, frase de paso, frase secreta, nip,
    numero secreto, codigo secreto, codigo de acceso, codigo de seguridad, codigo de verificacion, codigo de desbloqueo,
    codigo de recuperacion, codigo de la alarma, frase de recuperacion, frase semilla, llave privada, credenciales`),
  vagueNouns: words("codigo secreto llave combinacion"),
  harmless: list(`palabra clave, palabras clave, punto clave, puntos clave, factor clave, idea clave, pregunta clave,
    es clave, son clave, clave publica, clave primaria, clave foranea, clave del exito, gestor de contrasenas,
    administrador de contrasenas`),
  indefinite: words("un una"),
  qualifiers: words("de del para en que nueva actual"),
  links: words("es era son sera seria sea fue siendo"),
  changes: words(`cambia cambiar cambie cambiame cambiado cambiale pon poner ponle ponme puse puesto establece actualiza
    guarda guardar recuerda usa`),
  changeLinks: words("a por como"),
  introductions: list(`con, con la, con el, con mi, y, usando la, usa la, usa el, prueba la, escribe la, pon la,
    ponle la, ponme la, de, como`),
  backLinks: list("es mi, es la, es el, es tu, era mi, era la, como"),
  requests: list(`cual es, cual era, que contrasena, que clave, dime, digame, dame, dices, decirme, recuerdame,
    muestrame, deletrea, necesito tu, necesito la, introduce`),
  remarks: words(`demasiado muy bastante tan no ya ahora la el y o pero misma mismo corta corto larga largo debil fuerte
    incorrecta incorrecto correcta correcto invalida invalido valida valido segura seguro insegura vieja antigua
    obligatoria obligatorio necesaria necesario facil dificil esta caduco caducada cambiada actualizada guardada`),
  remarkOpenings: list("necesaria para, necesario para, obligatoria para, al menos, valida hasta, valido hasta"),
  spelling: words(`cero uno dos tres cuatro cinco seis siete ocho nueve diez once doce trece catorce quince dieciseis
    diecisiete dieciocho diecinueve veinte veintiuno veintidos veintitres veinticuatro veinticinco veintiseis
    veintisiete veintiocho veintinueve treinta cuarenta cincuenta sesenta setenta ochenta noventa cien ciento mil doble
    mayuscula minuscula guion arroba punto almohadilla asterisco luego be ce efe ge hache jota ka ele eme ene pe cu
    erre uve equis zeta`),
  settings: words("contrase[nñ]a clave"),
};

/** All apply to every text, since one sentence may mix languages. */
export const SECRET_WORDS = [ENGLISH, SPANISH];
