// Fills in a URL's template so that a value stays in the path segment or query value where the designer put it.
import { randomUUID } from "node:crypto";
import { Tokenizer, TypeGuards } from "liquidjs";
import { renderText, type Scope } from "../../dialog/template.ts";

/** Surrounds the designer's own text while it is rendered, also within an `if`. No value can guess it. */
const FENCE = randomUUID();
/** Shows where a value begins, even an empty one. */
const VALUE = "\0";

/** A request that cannot be built. The message quotes nothing, so it is safe to journal. */
export class BadRequest extends Error {}

export function renderUrl(template: string, scope: Scope): URL {
  const marked = renderText(fenced(template.trim()), scope)
    .split(FENCE)
    .map((piece, i) => (i % 2 || !piece ? piece : VALUE + encodeURIComponent(piece.replaceAll(VALUE, ""))))
    .join("");
  const address = marked.replaceAll(VALUE, "");
  const path = marked.replace(/[?#].*/s, "");
  if (!/^https?:\/\/[^/\\\0]+(\/|$)/i.test(path) || !URL.canParse(address)) {
    throw new BadRequest("the URL must start with http:// or https:// and a fixed host");
  }
  for (const segment of path.split("/")) {
    // No escape protects these: they would name another resource.
    if (segment.includes(VALUE) && /^(\.|%2e){0,2}$/i.test(segment.replaceAll(VALUE, ""))) {
      throw new BadRequest(`a value in the URL's path is empty, "." or ".."`);
    }
  }
  return new URL(address);
}

function fenced(template: string): string {
  return new Tokenizer(template)
    .readTopLevelTokens()
    .map((token) => {
      if (TypeGuards.isTagToken(token)) return token.getText();
      if (TypeGuards.isHTMLToken(token)) return FENCE + token.getContent() + FENCE;
      // Every value is encoded anyway, and twice would change it.
      return VALUE + token.getText().replace(/\|\s*url_encode\s*(?=-?\}\}$)/, "");
    })
    .join("");
}
