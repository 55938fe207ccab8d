import { echoesOf } from "./secrets/echoes.ts";
import { knownKeys } from "./secrets/rule-set.ts";
import { MASK, mask, type Span } from "./secrets/span.ts";
import { asksForSecret, replyValue, spokenSecrets } from "./secrets/spoken.ts";
import { writtenSecrets } from "./secrets/written.ts";

export interface Exchange {
  asked: string;
  answered: string;
}

/**
 * Puts `[redacted]` in place of each key, token and password, and when in doubt it redacts. One side may show what is
 * a secret in the other, and so may `before`, the answer that came before `asked`. `known` holds the secrets of
 * earlier turns, and gains this one's.
 */
export function redactExchange({ asked, answered }: Exchange, before = "", known = new Set<string>()): Exchange {
  const inAsked = secretsIn(asked, before);
  const inAnswered = secretsIn(answered, asked);
  for (const value of [...valuesAt(asked, inAsked), ...valuesAt(answered, inAnswered)]) known.add(value);
  const values = [...known];
  return {
    asked: mask(asked, [...inAsked, ...echoesOf(values, asked)]),
    answered: mask(answered, [...inAnswered, ...echoesOf(values, answered)]),
  };
}

function secretsIn(text: string, repliesTo = ""): Span[] {
  const spans = [...knownKeys(text), ...writtenSecrets(text), ...spokenSecrets(text)];
  return asksForSecret(repliesTo) ? [...spans, ...replyValue(text)] : spans;
}

function valuesAt(text: string, spans: readonly Span[]): string[] {
  return spans.map((span) => text.slice(...span)).filter((value) => value !== MASK);
}
