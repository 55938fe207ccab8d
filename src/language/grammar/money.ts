import type { NumberWords } from "../pack.ts";
import type { Token } from "./tokens.ts";

/** Whether the number at `index` is written as a sum of money or a share: "$15", "20 €", "9K", "10%". */
export function isMoney(tokens: readonly Token[], index: number, { scaleLetters }: NumberWords): boolean {
  const { numeral, gap = "" } = tokens[index] ?? {};
  if (!numeral) return false;
  // The cents of "$4.25".
  if (/^[.,]$/.test(gap) && /\p{Sc} ?$/u.test(tokens[index - 1]?.gap ?? "")) return true;
  const next = tokens[numeral.end];
  return (
    /\p{Sc} ?$/u.test(gap) ||
    /^ ?(%|\p{Sc}(?!$))/u.test(next?.gap ?? "") ||
    (next?.gap === "" && scaleLetters.has(next.word))
  );
}
