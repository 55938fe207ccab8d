# Model-written and model-labelled. `found_by` are later requests that a turn should come back for: the first in the
# other language. No turn is about any of `unrelated`.
turns:
  - asked: Open port 8080 in the firewall
    answered: Done. I added a ufw rule that allows incoming TCP connections on port 8080.
    found_by: [configuración de red, which ports did we open]
  - asked: ¿Cuánto espacio queda en el disco?
    answered: Quedan 42 gigas libres de 500. Lo que más ocupa es la carpeta de descargas.
    found_by: [is my drive getting full, necesito liberar almacenamiento]
  - asked: Remind me what I should buy for my sister's birthday
    answered: You said that Laura wanted a cookbook or tickets to the theatre.
    found_by: [ideas de regalo para mi hermana, what did Laura want]
  - asked: ¿Cómo hago una tortilla de patatas?
    answered: Fríe las patatas y la cebolla a fuego lento, mézclalas con seis huevos batidos y cuaja la mezcla por los dos lados.
    found_by: [that recipe with eggs and potatoes, qué puedo cocinar esta noche]
  - asked: Why is the laptop so slow today?
    answered: Firefox is using 11 GB of memory and the system is swapping. Closing some tabs should help.
    found_by: [el ordenador va muy lento, what is eating my RAM]
  - asked: Programa una copia de seguridad de mis fotos cada noche
    answered: He creado un temporizador que copia la carpeta Imágenes al NAS con rsync a las tres de la mañana.
    found_by: [are my pictures backed up, a qué hora se hace el respaldo]
  - asked: How do I undo my last git commit?
    answered: Run git reset --soft HEAD~1. It keeps your changes staged.
    found_by: [deshacer cambios en el repositorio, revert a commit]
  - asked: Los auriculares bluetooth no se conectan
    answered: He reiniciado el servicio de bluetooth y los he vuelto a emparejar. Ya deberían sonar.
    found_by: [my headphones have no sound again, problemas con el bluetooth]
  - asked: Find me a flight to Lisbon in May
    answered: The cheapest leaves on the 14th at 7 in the morning and costs 89 euros.
    found_by: [mi viaje a Portugal, how much was the plane ticket]
  - asked: ¿Cuándo caduca el certificado del servidor web?
    answered: El certificado TLS de nginx caduca el 3 de marzo. Certbot lo renovará solo.
    found_by: [do I need to renew the SSL certificate, el https de la página]
  - asked: My dog has been scratching his ear all week
    answered: It could be an ear infection or mites. A vet should look at it.
    found_by: [mi perro está enfermo, book an appointment with the vet]
  - asked: Actualiza los paquetes del sistema
    answered: He instalado 23 actualizaciones, entre ellas un kernel nuevo. Hace falta reiniciar.
    found_by: [when did we last upgrade the software, hay actualizaciones pendientes]
  - asked: Explain what a Python decorator is
    answered: It is a function that takes another function and returns a wrapped version of it, written with an at sign above the definition.
    found_by: [decoradores en Python, how do I wrap a function]
  - asked: ¿Qué plazo tengo para la declaración de la renta?
    answered: Puedes presentarla hasta el 30 de junio.
    found_by: [when are my taxes due, fecha límite de los impuestos]
  - asked: Has anyone tried to break into the server?
    answered: There were 312 failed SSH logins last night from two addresses. Fail2ban has banned both.
    found_by: [intentos de acceso sospechosos, is the server secure]
  - asked: Baja el brillo de la pantalla
    answered: Listo, está al treinta por ciento.
    found_by: [the display is too dark, sube el brillo]
  - asked: Yes, do it
    answered: I restarted the Postgres container, and the database accepts connections again.
    found_by: [se cayó la base de datos, what happened with Postgres]
  - asked: Sí, adelante
    answered: He cancelado los tres trabajos atascados y la impresora vuelve a imprimir.
    found_by: [the printer is stuck, no puedo imprimir]
  - asked: Give me a plan to start running
    answered: Go out three times a week. Alternate one minute of jogging with two of walking for twenty minutes, and lengthen the jogs each week. Rest between days, buy decent shoes, and stop if your knees hurt. In two months you should manage five kilometres.
    found_by: [mi rutina de ejercicio, training for a 5k]
  - asked: Recomiéndame una película de ciencia ficción
    answered: Prueba La llegada, de Denis Villeneuve, sobre una lingüista que habla con extraterrestres.
    found_by: [that movie about aliens, qué película veo hoy]
  - asked: Thanks
    answered: You're welcome. Anything else?
    found_by: []
  - asked: Hola
    answered: Hola, ¿en qué puedo ayudarte?
    found_by: []
unrelated:
  - what is the capital of Mongolia
  - ¿va a llover mañana?
  - tell me a joke
  - ¿quién ganó el partido de ayer?
  - what time is it
  - ¿cuánto es quince por doce?
  - who wrote Don Quixote
  - pon música de jazz
  - how far away is the moon
  - ¿cómo se dice ventana en alemán?
  - set a timer for ten minutes
  - ¿cada cuánto se riega un cactus?
  - write an email to my landlord about the leak
  - háblame del imperio romano
  - how does a car engine work
  - ¿a cuánto está el dólar?
  - change the wallpaper
  - abre la calculadora
  - what are the rules of chess
  - ¿qué es la fotosíntesis?
  - rename this spreadsheet
  - cambia el teclado a francés
  - how do I tie a tie
  - lee las noticias
  - "yes"
  - vale
  - do it again
  - no entiendo
  - what do you think
  - buenos días
