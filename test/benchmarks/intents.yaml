# Model-written clauses for intents.js, written before the training examples and in other styles: terse, rambling,
# non-native, mistyped, hesitant and very polite. Never copy one into scripts/intents.
en:
  yes:
    - yup do it
    - um yeah yeah that's uh that's the one
    - is good for me this time
    - yse thats corect
    - that would be most agreeable if it's no bother
    - ten fifteen it is then
    - bang on
    - well i suppose that'll have to do so yeah put it through
    - I am agree
    - sure thing boss
    - oh go on then
    - all of that is accurate
    - Wednesday with Dr. Osei sounds lovely
    - can't see why not
    - fine by us
    - ok pls confrim it
    - you have it exactly
    - i'm happy with that slot
  no:
    - nah
    - uh no no that's not uh not what i said
    - this is not good for me
    - thats wrnog
    - I'm terribly sorry, I'm afraid that wouldn't suit at all
    - four thirty's no use to me
    - hmm i think i'll pass on that one for the moment
    - you've got the wrong day there
    - not that one
    - no is not correct the name
    - way too early
    - I'd really rather you didn't
    - dont book that yet
    - neither of those
    - that's not gonna fly
    - perhaps some other day thank you
    - i never said tuesday
    - not quite
  unsure:
    - dunno
    - um gosh i'm i'm really not sure to be honest
    - I must to ask my husband first
    - no idea realy
    - I couldn't possibly say without my diary
    - depends on my shifts
    - might be might not
    - haven't made my mind up
    - hard to tell at this point
    - I not know
  thanks:
    - cheers
    - oh thank you thank you so much that's uh really kind
    - many thanks for you help
    - thnak you
    - I'm ever so grateful for your patience
    - you're a star
    - that's a huge help honestly
    - you are very gentle thank you
    - thx a lot
    - brilliant service as always
    - appreciate you sorting that out for me
    - how kind of you
    - nice one thanks
    - you saved my day
  goodbye:
    - bye now
    - um no i think i think that's everything really
    - I don't need nothing more
    - thats al for today
    - I shan't keep you any longer, good day
    - see ya thursday
    - right well i'd better let you go then
    - we're done here
    - is all thank you bye
    - nope that covers it
    - have a lovely weekend
    - gotta run
    - no more questions from me
    - goodby
    - I've got everything I called for
    - that'll be it thanks
  greeting:
    - hiya
    - uh hello hi yes hello
    - good day to you madam
    - helo
    - morning
    - hey there good evening
    - hello is anybody there
    - a very good afternoon to you
  how-are-you:
    - you alright
    - so um how's how's your day been
    - how you are today
    - hows it goin
    - I trust you are keeping well
    - how's life treating you
    - busy day for you
    - you doing okay
  robot:
    - you a bot
    - wait um am i am i talking to a computer here
    - you are real human or machine
    - is this a recoding
    - forgive me for asking, but are you an actual person
    - is this one of those AI things
    - you sound like a robot
    - are you alive
  who:
    - who's this
    - sorry um who who have i got here
    - with who I am speaking
    - whats ur name
    - might I ask to whom I'm speaking
    - and you are
    - who's calling please
    - what do they call you
  person:
    - human
    - look um can i just can i just talk to somebody real
    - I want speak with the worker
    - opertor please
    - would you be so kind as to put me through to the manager
    - get me someone at the desk
    - i don't want to talk to a machine
    - is there a live person I could speak to
    - transfer me
    - let me talk to Denise at reception
  repeat:
    - come again
    - sorry uh you you cut out what was that
    - please say one more time slow
    - can you repaet
    - I do beg your pardon, I didn't quite catch that
    - huh
    - what time did you just say
    - run that by me again
    - I not understand what you say
    - missed that last bit
  wait:
    - one sec
    - uh hang on hang on let me find my uh my calendar
    - please you wait one minute
    - hold on a momnet
    - would you mind bearing with me briefly
    - just grabbing a pen
    - two ticks
    - stay on the line someone's at the door
    - lemme look
    - give us a minute
  drop:
    - scrap it
    - um you know what never mind forget the whole thing
    - I don't want make reservation
    - nevermnd
    - on reflection I think I shan't book anything after all
    - i'm not after an appointment
    - don't bother
    - let's just drop it
    - i wasn't trying to book a table
    - no booking needed
  undo:
    - change it back
    - uh actually no let's let's stick with what i had before
    - put again like it was before
    - keep the orignal time
    - I'd prefer to retain my previous appointment after all
    - back to the first one
    - undo that
    - leave it where it was
    - the old time was better keep that
    - revert
  absent:
    - he's out
    - uh no she's she's at work right now
    - here is not living any Maria
    - wrong numbr
    - I'm afraid Mr. Halloran is away until Monday
    - never heard of him
    - this is her son she's asleep
    - you've got the wrong house
    - he moved out last year
    - mum's not home
  book:
    - table two tonight
    - um hi so i was wondering if uh you might have anything on thursday for a haircut
    - I want make appointment for my teeth
    - id like to bok a table for 5
    - would it be at all possible to arrange a consultation with Dr. Whitfield
    - got any slots saturday
    - so my car's due its service and i wanted to bring it in sometime next week if you've got room
    - you have free place tomorrow for four persons
    - need an apointment asap
    - can the vet see my rabbit today
    - squeeze me in at lunch
    - when's your next opening
    - we'd love to come for dinner on the ninth there'd be six of us
    - put me down for a massage friday
    - is Jo free at 3
    - i don't have a booking but i'd like one
    - new patient appointment
    - could somebody come round on monday morning
  cancel:
    - cancel tomorrow
    - um so i'm i'm gonna have to uh call off my appointment on friday
    - I no can come please delete my reservation
    - pls cancle my booking
    - I regret that we shall be unable to attend this evening
    - scratch our table for six
    - take me off the schedule for tuesday
    - so the thing is we're not coming anymore so you can give the table to someone else
    - won't make my 3 o'clock
    - I want annul the visit
    - don't need the plumber to come after all
    - drop my session with Dr. Amin
    - i don't want to move it just cancel
    - we're not going to be able to use that reservation
    - free up my slot
    - the cleaning on the 12th has to be cancelled
  move:
    - reschedule
    - um could we uh could we bump my appointment to like next week
    - I want change the hour of my reservation
    - need to reshedule my apointment
    - might I trouble you to bring our booking forward by half an hour
    - we're gonna be seven now not five
    - so i've got a thing on tuesday and i was hoping to swap it for thursday
    - can do more late my visit
    - make it 8 instead
    - two fewer people on our reservation
    - don't cancel it just shift it to monday
    - any way to come in earlier than my slot
    - postpone my MOT
    - switch my haircut to the afternoon
    - different day for my checkup please
    - one more is joining our table
  check:
    - am i booked
    - um i just wanted to uh make sure we're still on for tonight
    - I want know if my reservation is ok
    - wat time is my apointment
    - would you kindly verify that you have us down for Saturday
    - remind me when i'm coming in
    - so i booked online and never got an email and i don't know if it worked
    - anything under Patel for friday
    - which day I have the doctor
    - is my 4 o'clock still happening
    - confirming my table for two
    - how many did i book for
    - do you see me in the system for tomorrow
    - forgot when my session is
  existing:
    - got a booking tonight
    - um so i have uh i have an appointment on the fifth
    - I am having reservation for name Novak
    - i bookd a table yesterday
    - we hold a reservation for Saturday evening under Ashworth
    - i'm down for 2pm with Kim
    - my wife made us a booking last week
    - my dog's booked in for thursday
    - calling about my appointment tomorrow
    - there's a table in my name at seven
  hours:
    - open sunday
    - um what what time do you guys uh shut tonight
    - until which hour you work
    - wat are your opening times
    - could you kindly tell me your hours on bank holidays
    - how late are you there
    - you still open
    - when does the kitchen close
    - are you closed for lunch
    - from when is open the shop
  message:
    - call me back
    - um could you uh could you just pass something on to dr lee
    - I want let a message for the boss
    - can i leave a mesage
    - would you be good enough to have her ring me
    - tell Marco i rang
    - have someone get back to me
    - take a note for the owner
    - please he call me later
    - i'd like a callback
  question:
    - price of a trim
    - um where where exactly are you guys located
    - how much is cost the cleaning
    - do u take insurence
    - might I enquire whether there is step-free access
    - parking
    - so i was wondering if you do anything gluten free cause my daughter's coeliac
    - give me your email
    - is there a fee if i cancel
    - you have terrace
    - what's my reference number
    - which dentist is the most experienced
    - do i need to book or can i just walk in
    - how long does a service take
    - are dogs ok
    - what do people say about the place
    - I'd like to know your postcode
    - is the food spicy
  request:
    - large pepperoni
    - um so my my boiler's making this uh banging noise
    - I need the paper of invoice
    - my ordr hasnt arrived
    - we should be grateful for a quiet corner table
    - refill my prescription
    - there's water all over the kitchen floor
    - my car is not start
    - i want a refund
    - female doctor if poss
    - send me an estimate for a new bathroom
    - put a candle on the dessert
    - my crown fell out
    - update my address on file
    - outside seating preferably
    - as long as it's covered by my plan
  off-topic:
    - capital of peru
    - um can you uh can you play some jazz
    - how is weather tomorrow in Madrid
    - set an alram for 6
    - would you kindly recommend a good book on Roman history
    - open spotify
    - what's the train schedule to Leeds
    - cancel my netflix
    - who won the match last night
    - how do i make a pivot table
    - what time is it in tokyo
    - should i buy bitcoin
    - book me a flight to rome
    - turn the lights off
    - what does the federal reserve do
    - tell us a joke
  remark:
    - traffic's awful
    - um it's it's our anniversary actually so
    - my boss give me more work that day
    - my son is sik
    - I do apologise for the short notice
    - name's Gareth
    - so we've got family over from canada and they've never been
    - can't wait
    - been coming to you for years
    - I am new in this city
    - my flight got delayed
    - i'm a bit nervous about dentists
    - a friend recommended you
    - totally slipped my mind
    - it's pouring out here
    - the babysitter cancelled on us
  nonsense:
    - purple seven the of
    - uh the the when if a
    - asdf jkl
    - and now back to the studio for the headlines
    - banana window sideways
    - stay tuned after the break
    - mmf grr tch
    - fish lamp under going was
    - he shoots he scores what a goal
    - subtitles by the community
    - detective the body was found at dawn
    - blorp
es:
  yes:
    - va
    - eh sí sí así está bien pues
    - si esta corecto
    - me vendría de maravilla si es tan amable
    - órale apúntelo
    - el jueves a las cinco me cuadra
    - eso mero
    - yo estar de acuerdo
  no:
    - nel
    - eh no no a esa hora como que no
    - eso esta mal escrito
    - lo lamento muchísimo pero no me sería posible ese horario
    - ninguno de los dos
    - yo no dije martes
    - mejor en otra ocasión
    - muy temprano para mí
  unsure:
    - ni idea
    - pues este no sabría decirle
    - tendría que consultarlo con mi marido
    - no estoy segura todavia
  thanks:
    - mil grasias
    - ay muchas gracias de verdad qué amable
    - le quedo sumamente agradecido
    - eres un sol
    - me ha ayudado un montón
    - se agradece
  goodbye:
    - chao
    - eh no pues ya con eso sería todo
    - nada mas por hoy
    - no le quito más tiempo que tenga buena tarde
    - nos vemos el lunes entonces
    - ya no necesito otra cosa
  greeting:
    - buenas
    - eh hola hola sí buenas tardes
    - ola buen dia
    - muy buenas noches señorita
  how-are-you:
    - qué tal todo
    - y usted este cómo anda
    - como le va el dia
    - espero que se encuentre bien
  robot:
    - eres un bot
    - oiga este estoy hablando con una máquina
    - usted es persona de verdad
    - esto es una grabacion
  who:
    - quién habla
    - perdón eh con quién tengo el gusto
    - como te llamas tu
    - de parte de quién
  person:
    - un humano
    - mire este páseme con alguien de verdad
    - sería tan amable de comunicarme con el encargado
    - yo querer hablar con persona
  repeat:
    - mande
    - eh perdón se cortó qué dijo
    - me lo repite porfa
    - no le alcancé a oír
  wait:
    - un segundito
    - eh espere espere que busco la agenda
    - deme un momentico
    - no cuelgue que llaman a la puerta
  drop:
    - olvídelo
    - eh sabe qué mejor déjelo ya no
    - no llamo para reservar
    - no quiero ninguna cita
  undo:
    - como estaba
    - eh no mejor déjeme la que tenía
    - vuelva a la hora de antes
    - prefiero conservar la cita original
  absent:
    - no está
    - eh no ella salió a trabajar
    - numero equibocado
    - aquí no vive ningún Ramiro
  book:
    - mesa para dos hoy
    - eh quería ver si este tienen un huequito el jueves
    - kiero una sita con el dentista
    - sería posible concertar una consulta con la doctora Ibarra
    - yo necesitar turno para mi perro
    - les queda algo el sábado
    - me pueden atender mañana
    - quisiera llevar el coche la semana que viene
  cancel:
    - anular cita
    - eh mire es que no vamos a poder ir esta noche
    - quiero canselar la reserva
    - lamento comunicarle que no podré asistir el martes
    - ya no ocupo la mesa
    - bórreme del viernes
    - no quiero cambiarla quiero cancelarla
    - que ya no venga el fontanero
  move:
    - cambiar cita
    - eh se podría este pasar lo mío para el lunes
    - al final seremos seis y no cuatro
    - le agradecería adelantar la reserva media hora
    - nesesito reprogramar
    - mejor a las nueve en vez de las ocho
    - no la cancele solo muévala
    - puedo ir más tarde de lo que tenía
  check:
    - sigue en pie lo mío
    - eh quería saber si este quedó hecha la reserva
    - a ke hora es mi cita
    - podría verificar si figuro para el sábado
    - no recuerdo qué día me toca
    - hay algo a nombre de Quiroga
  existing:
    - tengo hora mañana
    - eh mire yo reservé una mesa ayer
    - tenemos reserva a nombre de Salas
    - mi hija está citada el jueves
  hours:
    - abren domingo
    - eh hasta qué hora este están hoy
    - cual es el orario
    - cierran a mediodía
  message:
    - que me llame
    - eh le puedo dejar un recadito a la doctora
    - dígale a Paco que llamé
    - agradecería que me devolvieran la llamada
  question:
    - precio del corte
    - eh por dónde este quedan ustedes
    - aseptan tarjeta
    - quisiera saber si disponen de acceso para silla de ruedas
    - cobran por cancelar
    - deme el correo
    - tienen algo sin gluten
    - cuánto dura la revisión
  request:
    - dos empanadas y una coca
    - eh es que se me está saliendo el agua del baño
    - no me llego el pedido
    - a ser posible en la terraza
    - me duele mucho la muela
    - necesito la factura
  off-topic:
    - capital de australia
    - eh pon música de los ochenta
    - va a llover mañana en Lima
    - recomiéndame un libro
    - cancela la alarma
    - cómo es la tabla del siete
  remark:
    - es mi cumple
    - eh es que me salió un viaje de trabajo
    - mi niño esta enfermo
    - me llamo Rocío
    - disculpe las molestias
    - me los recomendó una amiga
  nonsense:
    - verde la de por cuando
    - zapato nube siete con
    - volvemos tras la publicidad
    - gol gol golazo del delantero
ru:
  yes:
    - ага давайте
    - э ну да да так нормально
    - да все верна
    - меня бы это вполне устроило будьте любезны
    - пойдёт
    - четверг в пять годится
    - в точку
    - я согласный на это время
  no:
    - не-а
    - э нет нет в это время ну никак
    - это не правельно
    - к большому сожалению мне это не подойдёт
    - ни то ни другое
    - я не говорил вторник
    - как-нибудь в другой раз
    - слишком рано
  unsure:
    - без понятия
    - ну э даже не знаю что сказать
    - мне бы с мужем посоветоваться
    - пока не решила
  thanks:
    - спс
    - ой спасибо вам огромное правда
    - премного вам благодарен
    - вы просто чудо
    - очень выручили
    - спосибо большое
  goodbye:
    - пока
    - э ну нет вроде всё на этом
    - больше ничего не надо
    - не смею больше задерживать всего доброго
    - тогда до понедельника
    - вопросов больше нет
  greeting:
    - здрасте
    - э алло алло добрый день
    - приветик
    - доброго вам вечера
  how-are-you:
    - как жизнь
    - ну как вы там вообще
    - как ваш день проходит
    - надеюсь у вас всё хорошо
  robot:
    - ты бот
    - э я что с машиной разговариваю
    - вы живой человек или нет
    - это автоответчик что ли
  who:
    - это кто
    - простите э а с кем я говорю
    - как вас звать
    - представьтесь будьте добры
  person:
    - оператора
    - слушайте э дайте живого кого-нибудь
    - не могли бы вы соединить меня с управляющим
    - я хотеть говорить человек
  repeat:
    - чего
    - э простите пропало что вы сказали
    - павторите пожалуста
    - не расслышала последнее
  wait:
    - секундочку
    - э щас щас ежедневник найду
    - обождите минутку
    - не кладите трубку в дверь звонят
  drop:
    - забудьте
    - э знаете ладно не надо ничего оформлять
    - я не записываться звоню
    - мне не нужна запись
  undo:
    - как было
    - э нет давайте оставим что у меня стояло
    - верните прежнее время
    - предпочту сохранить первоначальную запись
  absent:
    - его нет
    - э а она на работе сейчас
    - вы номером ошиблись
    - тут такие не живут
  book:
    - столик на двоих сегодня
    - э я хотел узнать ну есть окошко в четверг
    - хочу записатся к зубному
    - нельзя ли попасть на консультацию к доктору Ершовой
    - мне надо запись для собака
    - на субботу что-нибудь осталось
    - примете меня завтра
    - хочу пригнать машину на той неделе
  cancel:
    - отмена записи
    - э тут такое дело мы сегодня не придём
    - хочу отминить бронь
    - к сожалению не смогу быть у вас во вторник
    - столик больше не нужен
    - вычеркните меня с пятницы
    - не переносить а отменить
    - пусть мастер не приезжает
  move:
    - перенос записи
    - э а можно ну передвинуть меня на понедельник
    - нас будет шесть а не четыре
    - буду признателен если сдвинете бронь на полчаса раньше
    - надо перенисти прием
    - давайте в девять вместо восьми
    - не отменяйте просто перенесите
    - можно прийти попозже чем записан
  check:
    - моя запись в силе
    - э хотел узнать ну бронь прошла или нет
    - во сколько у меня прием
    - не могли бы вы проверить значусь ли я на субботу
    - забыла на какой день записана
    - есть что-то на фамилию Громов
  existing:
    - я записан на завтра
    - э я тут вчера столик бронировал
    - у нас бронь на имя Салова
    - дочка записана на четверг
  hours:
    - в воскресенье работаете
    - э а вы до скольки ну сегодня
    - какой у вас графк
    - на обед закрываетесь
  message:
    - перезвоните мне
    - э а можно доктору кое-что передать
    - скажите Паше что я звонил
    - буду благодарна если со мной свяжутся
  question:
    - цена стрижки
    - э а вы где ну находитесь
    - картой можна
    - хотелось бы узнать есть ли пандус
    - за отмену штраф есть
    - продиктуйте почту
    - без глютена что-нибудь есть
    - сколько длится осмотр
  request:
    - две шаурмы и колу
    - э у меня тут вода из-под ванны хлещет
    - заказ не пришол
    - по возможности на веранде
    - зуб очень болит
    - мне нужен чек
  off-topic:
    - столица австралии
    - э включи музыку восьмидесятых
    - завтра дождь будет в Казани
    - посоветуй книгу
    - отмени будильник
    - расписание электричек до Твери
  remark:
    - у меня днюха
    - э просто меня в командировку отправляют
    - ребенок заболел
    - меня зовут Рита
    - извините за беспокойство
    - мне вас подруга посоветовала
  nonsense:
    - зелёный на из когда по
    - ботинок облако семь с
    - вернёмся после рекламы
    - удар и гол какой момент
