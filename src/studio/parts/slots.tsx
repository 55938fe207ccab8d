import type { JsonObject } from "../../dialog/script.ts";
import "./slots.css";

export const filled = (slots: JsonObject) =>
  Object.entries(slots).filter(([, value]) => value !== null && value !== "");

export function Slots({ slots }: { slots: ReturnType<typeof filled> }) {
  if (slots.length === 0) return null;
  return (
    <dl class="slots">
      {slots.map(([name, value]) => {
        const text = typeof value === "string" ? value : JSON.stringify(value);
        return (
          <div key={name}>
            <dt>{name}</dt>
            <dd title={text}>{text}</dd>
          </div>
        );
      })}
    </dl>
  );
}
