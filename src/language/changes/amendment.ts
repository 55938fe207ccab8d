import type { Span } from "../grammar/grammar.ts";
import type { Utterance } from "../grammar/utterance.ts";
import type { Locale, Value } from "../types.ts";

/** The value in hand once it is changed, with the words that changed it. */
export interface Amendment {
  value: Value;
  spans: readonly Span[];
}

export type Amender = (utterance: Utterance, current: Value, locale: Locale) => Amendment | undefined;
