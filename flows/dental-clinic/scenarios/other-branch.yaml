# yaml-language-server: $schema=../../../schemas/scenario.schema.json
version: 1
name: A caller who cuts into the read-back gets the other branch
steps:
  - caller: Necesito mover mi cita para el jueves
  - agent: ¿En Maple Street o en Riverside?
  - caller: En Maple Street
  - interrupts after: la sucursal de Maple Street
  - caller: no, la otra sucursal
  - agent: Sería en la sucursal de Riverside, el jueves
  - caller: Sí
  - agent: su nombre
  - caller: Ana Ruiz
  - agent: Recepción le confirmará la hora.
expect:
  slots: { branch: Riverside, day: 2026-03-05 }
