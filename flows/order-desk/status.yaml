# yaml-language-server: $schema=../../schemas/flow.schema.json
description:
  en: The status of an order
  ru: Статус заказа
examples:
  en:
    - Where is my order
    - Has my order shipped
    - When will my package arrive
    - I want to track an order
  ru:
    - Где мой заказ
    - Когда придёт моя посылка
    - Хочу узнать статус заказа
    - Заказ уже отправили
steps:
  - run: which-order
  - if: found.status == "shipped"
    then:
      - say:
          en: Order {{ order | spoken }} is on its way.
          ru: Заказ {{ order | spoken }} уже в пути.
    else:
      - say:
          en: Order {{ order | spoken }} is being packed.
          ru: Заказ {{ order | spoken }} сейчас собирают.
  - say:
      en: >-
        It should reach you in {{ found.days | counted: "day", "days" }}.
      ru: >-
        Он придёт через {{ found.days | counted: "день", "дня", "дней" }}.
  - done: status
