# Model-written questions for agents/inn, as a recogniser would write them. Each is listed under words of its answer.
# The files do not answer those under `none`, many of which are near misses on purpose.
en:
  from 3 p.m.: [what time is check in, how early can i get into my room, when can we check in]
  by 11 a.m.: [when is check out, what time do we have to leave the room, um what time do i need to check out]
  Quay Street: [where are you, what's your address, where is the hotel]
  garage: [do you have parking, where can i leave my car, how much is parking]
  Dogs: [can i bring my dog, do you allow pets, is the hotel pet friendly]
  Breakfast comes: [is breakfast included, what time is breakfast, do you serve food in the morning]
  Visa: [do you take credit cards, can i pay cash, what payment methods do you accept]
  cancel for free: [what's your cancellation policy, can i cancel for free, what if i need to cancel]
  Wireless: [is there wifi, do you have internet in the rooms, is the wi-fi free]
  The pool: [what are the pool hours, do you have a swimming pool, when does the pool close]
  wheelchairs: [are you wheelchair accessible, is there a ramp]
  Smoking is: [can i smoke on the balcony, is smoking allowed]
  cribs: [do you have a crib for a baby, do kids stay free]
  your bags: [can you store my luggage, can i leave my suitcase with you]
  shuttle: [is there an airport shuttle, how do i get to the airport]
  $110: [how much is a single room, what does a room for one person cost]
  $150: [how much is a double room, what's the price of a double]
  $240: [how much does the family suite cost, how many people does the suite sleep]
  $18: [can i rent a bike, how much is bicycle rental]
  $12: [do you do laundry, can i get my clothes washed]
  $80: [how much is a massage, do you offer massages]
  none: [do you have a gym, when is the gym open, is dinner included, what time is lunch, is there a sauna,
    how much is a haircut, can i rent a car, is there a shuttle to the train station, do the rooms have air conditioning,
    is the pool heated, how deep is the pool, do you have a conference room, how much is the penthouse, are you hiring,
    who is the manager, what's the weather like, where is the nearest pharmacy, is there room service,
    do you have a military discount, can i charge my electric car, what is your privacy policy, is there an elevator,
    how much is a triple room, what time is the last ferry, my shower is broken, i lost my phone, are candles allowed,
    do you have a tv, is there a safe in the room, what time is it]
es:
  martes a domingo: [a qué hora abren, cuál es su horario, están abiertos el domingo]
  Muelle: [dónde están ubicados, cuál es la dirección, dónde queda el restaurante]
  hace falta reservar: [hay que reservar, necesito reserva para ir, se puede ir sin reservar mesa]
  seis platos: [tienen comida vegetariana, hay algo sin carne, tienen opciones para vegetarianos]
  Repartimos: [hacen entregas a domicilio, me lo pueden traer a casa, cuál es el pedido mínimo]
  cheques: [puedo pagar con tarjeta, aceptan efectivo, cómo se puede pagar]
  descorche: [puedo llevar mi vino, cuánto cobran por el descorche, se puede traer una botella de vino]
  doce mesas: [tienen terraza, se puede comer afuera, hay mesas con vista al mar]
  jazz: [hay música en vivo, qué día hay jazz, tienen conciertos]
  en la barra: [venden tarjetas de regalo, dónde compro una tarjeta regalo, tienen vales para regalar]
  gluten: [tienen platos sin gluten, soy alérgico a las nueces puedo comer ahí]
  salón privado: [tienen salón privado, puedo hacer una fiesta para treinta personas]
  chaqueta: [hay código de vestimenta, tengo que llevar chaqueta]
  tronas: [tienen menú para niños, hay tronas]
  La propina: [la propina está incluida, hay que dejar propina]
  28 dólares: [cuánto cuesta la paella, qué precio tiene la paella de marisco]
  16 dólares: [cuánto vale el menú del día, el menú del día incluye bebida]
  22 dólares: [cuánto cuesta el pulpo, tienen pulpo]
  9 dólares: [cuánto sale la sopa, tienen sopa de pescado]
  7 dólares: [cuánto cuesta la tarta de queso, la tarta es casera]
  14 dólares: [cuánto es una jarra de sangría, tienen sangría]
  none: [tienen pizza, cuánto cuesta la langosta, cuánto cuesta la sopa de pollo, tienen tarta de chocolate, hay karaoke,
    quién es el chef, buscan camareros, tienen comida kosher, hacen clases de cocina, cuánto vale una cerveza,
    la terraza tiene calefacción, puedo llevar mi propio pastel, dónde están los baños, a qué hora abre el mercado,
    venden camisetas, tienen otra sucursal, hay aire acondicionado, el pescado es congelado, ponen el fútbol,
    me dejé el paraguas, qué tiempo hace hoy, tienen platos picantes, cuántas calorías tiene la paella,
    el iva está incluido, hay parada de metro cerca, tienen carta en francés, cuánto cuesta el café, hacen bodas en la playa,
    quiero poner una queja, qué vinos tienen]
ru:
  с десяти до восьми: [до скольки вы работаете, какой у вас режим работы, вы открыты в воскресенье]
  Портовая: [где вы находитесь, какой у вас адрес, как вас найти]
  без записи: [нужно ли записываться, можно прийти без записи, надо заранее записаться]
  через два дня: [сколько времени занимает ремонт, как долго чинят велосипед, когда будет готов велосипед]
  три месяца: [есть ли гарантия, какая гарантия на ремонт, вы даете гарантию]
  наличные: [можно оплатить картой, вы принимаете наличные, какие способы оплаты]
  аккумуляторов: [вы чините электровелосипеды, электровелосипед возьмете в ремонт, ремонтируете ли вы электровелосипеды]
  без наценки: [можно со своими запчастями, вы поставите мои детали, а если я принесу свои запчасти]
  Студентам: [есть скидки, есть ли скидка для студентов, пенсионерам дешевле]
  двух недель: [можно вернуть товар, как сделать возврат, могу я сдать покупку обратно]
  складе: [есть зимнее хранение, можно оставить велосипед на зиму]
  на дом в: [мастер может приехать на дом, есть выезд мастера]
  подержанные: [вы покупаете подержанные велосипеды, можно продать вам старый велосипед]
  учим детей: [вы учите детей кататься, есть занятия для детей]
  на кассе: [есть подарочные сертификаты, где купить сертификат]
  за одно колесо: [сколько стоит замена камеры, почем поменять камеру]
  700 рублей: [сколько стоит заменить цепь, какая цена замены цепи]
  600 рублей: [сколько стоит настройка тормозов, вы настраиваете тормоза]
  900 рублей: [сколько стоит правка колеса, можете выправить колесо]
  400 рублей: [сколько стоит мойка, можно помыть велосипед]
  4500 рублей: [сколько стоит полное обслуживание, почем полное техобслуживание]
  none: [вы ремонтируете самокаты, сколько стоит покраска, сколько стоит замена седла, сколько стоит замена вилки,
    вы продаете шлемы, есть ли рассрочка, вам нужны сотрудники, кто у вас директор, вы точите коньки, есть ли туалет,
    какая сегодня погода, вы чините мотоциклы, сколько стоит новый велосипед, у вас есть сайт, где ближайшее метро,
    есть ли страховка, вы покупаете лыжи, сколько стоит настройка переключателя, у меня украли велосипед,
    есть ли второй филиал, можно заказать с доставкой в другой город, какое давление нужно в шинах, вы варите рамы,
    сколько весит велосипед, хочу оставить жалобу, есть ли кофе, какие бренды вы продаете, сколько лет вы на рынке,
    вы проводите соревнования, сколько стоит хранение лыж]
