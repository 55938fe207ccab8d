# The words that the assistant knows without a model, in English and Spanish.
# Letter case, accents and punctuation do not matter. A `*` at the end stands for any ending.

# The user's file replaces any of these lists under `keywords`.
keywords:
  # These name a machine, and outrank the tasks below.
  thisMachine: [this computer, this machine, this laptop, my computer, my laptop, my pc, locally,
    este equipo, esta máquina, este ordenador, esta computadora, este portátil, mi equipo, mi ordenador, mi computadora,
    mi portátil, mi pc, localmente]
  server: [server, remote*, servidor, remoto, remota]
  localTasks: [shut down, shutdown, power off, reboot*, restart*, suspend*, volume, brightness, battery, screen,
    apag*, reinici*, volumen, brillo, batería, pantalla]
  serverTasks: [diagnos*, maintenance, audit*, mantenimiento]
  # Read back, with the machine's name, before the brain hears of it.
  destructive: [shut down, shut it down, shutdown, power off, turn off, turn it off, reboot*, restart*, delete, remove,
    erase, wipe, format, uninstall, kill, purge,
    apag*, reinici*, borra*, borre*, elimin*, formate*, desinstal*, mata, matar, mátalo, purga*]
  # These raise the reasoning effort from low to high.
  deep: [analyse, analyze, analysis, in detail, in depth, step by step, code, architecture, debug*,
    analiza*, análisis, explica detalladamente, detalladamente, en detalle, paso a paso, código, arquitectura, depura*]

# A turn made of these, and of padding, ends the talk.
closings: ["no", nope, nah, nothing, nothing else, nothing more, thanks, thank you, that's all, that is all, that's it,
  that will be all, that's everything, i'm good, i'm fine, i'm done, all good, not now, bye, goodbye, never mind, cancel,
  gracias, nada, nada más, eso es todo, es todo, eso era todo, eso sería todo, ya está, así está bien, ahora no,
  adiós, chao, chau, hasta luego, olvídalo, déjalo, cancela, cancelar]
padding: [ok, okay, oh, um, uh, well, great, perfect, good, very much, so much, a lot, many, for now, for today, right now,
  muchas, muchísimas, mil, vale, bueno, pues, eh, listo, perfecto, genial, muy bien, por ahora, por hoy, de momento,
  por el momento]

# A question with one of these asks only whether there is more. A bare yes to it tells the model nothing.
anythingElse: [anything else, something else, what else, anything more, any other question*, any more question*,
  more questions, further help, further assistance, help you with anything, how can i help, what can i do for you,
  algo más, alguna otra cosa, otra cosa, qué más, alguna otra pregunta, alguna otra duda, alguna pregunta más,
  alguna duda más, más ayuda, en qué puedo ayudar*, en qué te puedo ayudar, en qué te ayudo]

# A question with one of these is put to the user, even if a remark follows it.
offers: [shall i, should i, may i, can i, do you want, would you, want me to, do you need, do you prefer, do you mean,
  did you mean, can you, could you, which one,
  quieres, quiere que, deseas, desea que, te gustaría, le gustaría, prefieres, prefiere, necesitas, te refieres,
  puedes, podrías, procedo, continúo, sigo]
# A sentence that begins with one of these answers the question before it.
answers: ["yes", "no", then, because, well, just, simply, sure, of course, not, it depends, the answer,
  sí, entonces, porque, pues, claro, solo, simplemente, basta, depende, la respuesta]
# A short sentence with one of these leaves the question before it open.
invitations: [let me know, tell me, just say, say the word, your call, up to you,
  dime, dímelo, avísame, házmelo saber, confírma*, tú decides]
# A question whose last clause is one of these wants no answer.
rhetorical: [right, huh, eh, "no", isn't it, isn't that*, aren't they, doesn't it, don't you think, you know, who knows,
  who knew, who would have thought*, who doesn't*, who wouldn't*, who hasn't*, why not, what could go wrong,
  what could possibly go wrong, what more could you*, how cool is that, can you believe*,
  verdad, cierto, no es así, no crees, a que sí, quién sabe, quién lo diría, quién lo hubiera*, quién iba a*, quién no*,
  a quién no*, por qué no, qué podría salir mal, qué puede salir mal, qué más se puede pedir, no es genial,
  no es increíble]

# A command is read back sign by sign, since `rm *` is not `rm`.
signs:
  en: { "*": star, "/": slash, "\\": backslash, ".": dot, "-": dash, _: underscore, "~": tilde, "|": pipe, "&": ampersand,
    ";": semicolon, ">": greater than, "<": less than, "$": dollar, "`": backtick, "=": equals, "?": question mark,
    "!": exclamation mark, "#": hash, "@": at, "%": percent, "+": plus, ":": colon, ",": comma, "^": caret,
    "(": open bracket, ")": close bracket, "[": open square bracket, "]": close square bracket, "{": open brace,
    "}": close brace, "\n": new line }
  es: { "*": asterisco, "/": barra, "\\": barra invertida, ".": punto, "-": guion, _: guion bajo, "~": virgulilla,
    "|": barra vertical, "&": ampersand, ";": punto y coma, ">": mayor que, "<": menor que, "$": dólar,
    "`": acento grave, "=": igual, "?": interrogación, "!": exclamación, "#": almohadilla, "@": arroba,
    "%": por ciento, "+": más, ":": dos puntos, ",": coma, "^": circunflejo, "(": abre paréntesis,
    ")": cierra paréntesis, "[": abre corchete, "]": cierra corchete, "{": abre llave, "}": cierra llave,
    "\n": nueva línea }
