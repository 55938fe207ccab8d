version: 1
name: A Russian caller asks about shipping on the way to an order's status
steps:
  - caller: здравствуйте, где мой заказ
  - agent: пять цифр номера заказа
  - caller: а сколько стоит доставка?
  - agent: Доставка стоит
  - caller: сорок восемь двести тринадцать
  - agent: через четыре дня
expect:
  called: { tool: find_order, with: { order: "48213" } }
