# The sentences that the engine builds by itself. An agent replaces any of them under `phrases`.

# Closed questions, each offering one `option`.
readBack:
  en: I heard {{ option | spoken }}. Is that right?
  es: Entendí {{ option | spoken }}. ¿Es correcto?
  ru: "Проверим: {{ option | spoken }}. Всё верно?"
didYouMean:
  en: Did you mean {{ option | spoken }}?
  es: ¿Quiso decir {{ option | spoken }}?
  ru: "Уточню: {{ option | spoken }}?"
suggestion:
  en: Shall I use {{ option | spoken }}?
  es: ¿Uso {{ option | spoken }}?
  ru: "Могу записать так: {{ option | spoken }}. Подходит?"
closedOption:
  en: Would you like {{ option | spoken }}? Yes or no?
  es: ¿Prefiere {{ option | spoken }}? ¿Sí o no?
  ru: Вам подходит {{ option | spoken }}? Да или нет?
closedRoute:
  en: "{{ option | spoken }}. Is that what you need? Yes or no?"
  es: "{{ option | spoken }}. ¿Es eso lo que necesita? ¿Sí o no?"
  ru: "{{ option | spoken }}. Вам нужно именно это? Да или нет?"

anythingElse:
  en: Is there anything else?
  es: ¿Necesita algo más?
  ru: Могу ещё чем-нибудь помочь?
sayAgain:
  en: Could you say that again?
  es: ¿Me lo puede repetir?
  ru: Повторите, пожалуйста.
invalid:
  en: Sorry, that will not work.
  es: Lo siento, eso no es posible.
  ru: К сожалению, так не получится.
notAnOption:
  en: Sorry, that is not available.
  es: Lo siento, eso no está disponible.
  ru: К сожалению, такого варианта нет.

# These follow an answer that was too vague to use.
whichDay:
  en: Which day exactly?
  es: ¿Qué día exactamente?
  ru: В какой именно день?
whichTime:
  en: What time exactly?
  es: ¿A qué hora exactamente?
  ru: Во сколько именно?
whichYear:
  en: And the year?
  es: ¿Y de qué año?
  ru: А какого года?

# The `hint` that follows a second misunderstanding, by the kind of answer.
hintYesNo:
  en: Say yes or press one. Say no or press two.
  es: Diga sí o marque uno. Diga no o marque dos.
  ru: Скажите «да» или нажмите один. Скажите «нет» или нажмите два.
hintDigits:
  en: You can also type it on the keypad, then press the pound key.
  es: También puede marcarlo en el teclado y terminar con la tecla de numeral.
  ru: Можно также набрать цифры на телефоне и нажать решётку.
hintDate:
  en: Say a day, such as next Monday, or a month and a date.
  es: Diga un día, como el próximo lunes, o una fecha con su mes.
  ru: Назовите день, например следующий понедельник, или число и месяц.
hintTime:
  en: Say a time, such as ten in the morning.
  es: Diga una hora, como las diez de la mañana.
  ru: Назовите время, например десять утра.
hintSpell:
  en: You can spell it, one letter at a time.
  es: Puede deletrearlo, letra por letra.
  ru: Можно продиктовать по буквам.
hintOpen:
  en: Please use just a few words.
  es: Dígamelo en pocas palabras, por favor.
  ru: Скажите, пожалуйста, в двух словах.

# How a write went, when the flow does not say so itself.
writeDone:
  en: That is done.
  es: Ya quedó hecho.
  ru: Готово.
writeFailed:
  en: Sorry, that did not go through.
  es: Lo siento, no se pudo completar.
  ru: К сожалению, не получилось.
writeUnknown:
  en: I could not confirm whether that went through.
  es: No pude confirmar si se completó.
  ru: Мне не удалось проверить, всё ли получилось.
writeDeclined:
  en: All right, I will leave it.
  es: De acuerdo, no lo hago.
  ru: Хорошо, не буду этого делать.
# Said in place of a model's claim that nothing backs.
nothingChanged:
  en: I have not made any change yet.
  es: Todavía no he hecho ningún cambio.
  ru: Пока никаких изменений нет.

# Fillers, for work that brings none of its own.
readFiller:
  en:
    - Let me check.
    - One moment, I am looking.
  es:
    - Déjeme revisar.
    - Un momento, lo estoy buscando.
  ru:
    - Сейчас проверю.
    - Минутку, я смотрю.
writeFiller:
  en:
    - One moment while I do that.
    - I am saving that now.
  es:
    - Un momento, lo estoy registrando.
    - Ya lo estoy guardando.
  ru:
    - Минутку, оформляю.
    - Сейчас всё сохраню.
modelFiller:
  en:
    - Let me think.
    - Just a moment, I am still with you.
  es:
    - Déjeme pensar.
    - Un momento, sigo con usted.
  ru:
    - Дайте подумать.
    - Минутку, я на линии.

# Announces a transfer, when the flow has not.
transferring:
  en: One moment, I will put you through.
  es: Un momento, le comunico.
  ru: Минутку, соединяю.
handoffFailed:
  en: Sorry, I could not save that. Please call us again later.
  es: Lo siento, no pude guardarlo. Por favor, llame más tarde.
  ru: Извините, не удалось это сохранить. Пожалуйста, перезвоните позже.
# The first words of a call to an agent that has `record: true`.
recordingNotice:
  en: This call is recorded.
  es: Esta llamada se graba.
  ru: Этот разговор записывается.
# Comes before the apology, when the services have failed.
numberRequest:
  en: Sorry, I cannot go on. To leave a number, key it in now, then press the pound key.
  es: Lo siento, no puedo continuar. Para dejar un número, márquelo ahora y termine con la tecla de numeral.
  ru: Извините, я не могу продолжить. Чтобы оставить номер, наберите его и нажмите решётку.
# The last words of a call that cannot go on.
apology:
  en: Sorry, I am having technical trouble. I will ask someone to call you back. Goodbye.
  es: Lo siento, tengo un problema técnico. Pediré que le devuelvan la llamada. Hasta luego.
  ru: Извините, у нас технические неполадки. Я попрошу, чтобы вам перезвонили. До свидания.
